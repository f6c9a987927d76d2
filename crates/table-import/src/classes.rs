//! The classes in a label column, and the label that each one gets.

use crate::names::{normalize_name, truncate_name};
use crate::number::parse_number;
use crate::{ClassSummary, Error, MAX_CLASSES, Result, Task};

const MAX_DISTINCT_LABELS: usize = 1_000;

/// The identity of a class: `1`, `+1` and `1.0` are equal, and so are `Yes` and `yes`.
#[derive(Clone, PartialEq, PartialOrd)]
pub(crate) enum ClassKey {
    /// A LIBSVM multi-label such as `0,2`.
    LabelSet(String),
    Number(f64),
    Text(String),
}

impl ClassKey {
    pub(crate) fn from_label(label: &str) -> Self {
        match (parse_number(label.trim()), label.trim()) {
            (Some(number), _) => Self::Number(number.value),
            // By code point, − would sort last and be the positive class.
            (_, "+") => Self::Text("plus".into()),
            (_, "-" | "−" | "–") => Self::Text("minus".into()),
            _ => Self::Text(normalize_name(label)),
        }
    }
}

struct Class {
    /// The first spelling.
    name: String,
    row_count: usize,
    last_line: usize,
}

/// The classes of a column. A class's index is its order of first appearance.
#[derive(Default)]
pub(crate) struct ClassRegistry {
    classes: Vec<Class>,
    /// Keys with their class indices, in ascending order of key.
    sorted_keys: Vec<(ClassKey, usize)>,
}

/// The label of each class.
pub(crate) struct LabelEncoding {
    /// By class index; `None` for a class that is not selected.
    pub(crate) labels: Vec<Option<i8>>,
    /// The names for a legend, in ascending order of label.
    pub(crate) names: Vec<String>,
    /// The task that reproduces this encoding.
    pub(crate) task: Task,
}

impl ClassRegistry {
    /// The class index of `key`, or else its insertion index in `sorted_keys`.
    fn search_key(&self, key: &ClassKey) -> std::result::Result<usize, usize> {
        let index = self.sorted_keys.partition_point(|(other, _)| other < key);
        self.sorted_keys.get(index).filter(|(other, _)| other == key).map(|&(_, class)| class).ok_or(index)
    }

    pub(crate) fn get_index(&self, key: &ClassKey) -> Option<usize> {
        self.search_key(key).ok()
    }

    /// The class index of `key`. A new class gets `name`.
    pub(crate) fn insert_class(&mut self, key: ClassKey, name: &str) -> Result<usize> {
        self.search_key(&key).or_else(|index| {
            if self.classes.len() == MAX_DISTINCT_LABELS {
                return Err(Error::TooManyDistinctLabels);
            }
            self.sorted_keys.insert(index, (key, self.classes.len()));
            self.classes.push(Class { name: name.into(), row_count: 0, last_line: 0 });
            Ok(self.classes.len() - 1)
        })
    }

    pub(crate) fn count_row(&mut self, class: usize, line: usize) {
        self.classes[class].row_count += 1;
        self.classes[class].last_line = line;
    }

    pub(crate) fn get_name(&self, class: usize) -> &str {
        &self.classes[class].name
    }

    pub(crate) fn count_classes(&self) -> usize {
        self.classes.len()
    }

    fn iter_sorted(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.sorted_keys.iter().map(|&(_, class)| class)
    }

    fn list_names(&self) -> Vec<String> {
        self.iter_sorted().map(|class| self.get_name(class).into()).collect()
    }

    /// For each class index, whether it is probably a typo. See [`ClassSummary::suspect_line`].
    fn find_suspect_classes(&self) -> Vec<bool> {
        let counts = || self.classes.iter().map(|class| class.row_count);
        let are_singletons_rare = counts().filter(|&count| count >= 3).count() >= 2
            && 4 * counts().filter(|&count| count == 1).count() <= counts().sum();
        counts().map(|count| count == 1 && are_singletons_rare).collect()
    }

    pub(crate) fn summarize_classes(&self) -> Vec<ClassSummary> {
        let is_suspect = self.find_suspect_classes();
        let summarize = |index: usize| {
            let Class { name, row_count, last_line } = &self.classes[index];
            let suspect_line = is_suspect[index].then_some(*last_line);
            ClassSummary { name: name.clone(), row_count: *row_count, suspect_line }
        };
        self.iter_sorted().map(summarize).collect()
    }

    /// An exported file may give two classes one name, so an exact match that is not `excluded` has priority.
    fn find_class(&self, name: &str, excluded: Option<usize>) -> Option<usize> {
        let key = ClassKey::from_label(name);
        self.iter_sorted()
            .rfind(|&class| self.get_name(class) == name && Some(class) != excluded)
            .or_else(|| self.iter_sorted().rfind(|&class| ClassKey::from_label(self.get_name(class)) == key))
            .or_else(|| self.get_index(&key))
    }

    pub(crate) fn encode_labels(&self, task: &Task) -> Result<LabelEncoding> {
        let count = self.classes.len();
        let is_suspect = self.find_suspect_classes();
        let regular: Vec<usize> = self.iter_sorted().filter(|&class| !is_suspect[class]).collect();
        match (task, &regular[..]) {
            (Task::Binary { positive, negative }, _) => {
                self.select_pair(positive.as_deref(), negative.as_deref())
            }
            (Task::Infer | Task::Classification, &[negative, positive]) => {
                Ok(self.encode_pair(positive, Some(negative)))
            }
            (Task::AllClasses, _) if count > MAX_CLASSES => Err(Error::TooManyClasses { count }),
            _ if (3..=MAX_CLASSES).contains(&count) => {
                let mut labels = vec![None; count];
                for (label, class) in (0..).zip(self.iter_sorted()) {
                    labels[class] = Some(label);
                }
                Ok(LabelEncoding { labels, names: self.list_names(), task: Task::AllClasses })
            }
            _ => self.select_pair(None, None),
        }
    }

    fn select_pair(&self, positive_name: Option<&str>, negative_name: Option<&str>) -> Result<LabelEncoding> {
        let positive = positive_name.and_then(|name| self.find_class(name, None));
        let negative = negative_name.and_then(|name| self.find_class(name, positive));
        // A test file may have only one of the two classes that its training file's options name.
        if let (Some(positive_name), Some(negative_name), 1) =
            (positive_name, negative_name, self.classes.len())
            && positive.is_some() != negative.is_some()
        {
            return Ok(LabelEncoding {
                labels: vec![Some(if positive.is_some() { 1 } else { -1 })],
                names: vec![truncate_name(negative_name), truncate_name(positive_name)],
                task: Task::Binary {
                    positive: Some(positive_name.into()),
                    negative: Some(negative_name.into()),
                },
            });
        }
        for (option, name, class) in
            [("positive", positive_name, positive), ("negative", negative_name, negative)]
        {
            if let (Some(name), None) = (name, class) {
                return Err(Error::UnknownClass { option, name: name.into(), classes: self.list_names() });
            }
        }
        if let Some(name) = negative_name.filter(|_| positive == negative) {
            return Err(Error::SameClass { name: name.into() });
        }
        let is_suspect = self.find_suspect_classes();
        let last = || self.iter_sorted().rfind(|&class| Some(class) != negative && !is_suspect[class]);
        let positive = positive.or_else(last).ok_or(Error::NoPositiveClass)?;
        Ok(self.encode_pair(positive, if self.classes.len() == 2 { Some(1 - positive) } else { negative }))
    }

    /// Without `negative`, all other classes are negative.
    fn encode_pair(&self, positive: usize, negative: Option<usize>) -> LabelEncoding {
        let get_label = |class| match class == positive {
            true => Some(1),
            false => negative.is_none_or(|negative| negative == class).then_some(-1),
        };
        let positive_name = self.get_name(positive).to_string();
        let negative_name = negative.map(|class| self.get_name(class).to_string());
        LabelEncoding {
            labels: (0..self.classes.len()).map(get_label).collect(),
            names: vec![
                negative_name.clone().unwrap_or_else(|| truncate_name(&format!("not {positive_name}"))),
                positive_name.clone(),
            ],
            task: Task::Binary { positive: Some(positive_name), negative: negative_name },
        }
    }
}
