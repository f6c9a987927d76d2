import "kernel-trick";

const figure = document.createElement("kernel-trick");
const caption = document.createElement("p");
document.body.append(figure, caption);

async function describe(): Promise<void> {
  await figure.settled;
  const updates = figure.model?.counts?.reduce((sum, count) => sum + count, 0);
  caption.textContent = `The perceptron made ${updates} mistakes.`;
}

figure.scene = { preset: "moons", panels: ["boundary"], controls: ["gamma"] };
figure.addEventListener("change", describe);
describe();
