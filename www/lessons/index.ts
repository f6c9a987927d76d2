// The stand-alone page's lessons. The scene key `lesson` counts from 1 in this order, so add new ones at the end.

import noLine from "./01-no-line.html";
import theTrick from "./02-the-trick.html";
import byHand from "./03-by-hand.html";
import mercer from "./04-mercer.html";
import overfitting from "./05-overfitting.html";
import margin from "./06-margin.html";
import manyLearners from "./07-many-learners.html";
import eigenfunctions from "./08-eigenfunctions.html";
import regression from "./09-regression.html";
import modelSelection from "./10-model-selection.html";
import manyDimensions from "./11-many-dimensions.html";

export const LESSON_MARKUP: string[] = [
  noLine,
  theTrick,
  byHand,
  mercer,
  overfitting,
  margin,
  manyLearners,
  eigenfunctions,
  regression,
  modelSelection,
  manyDimensions,
];
