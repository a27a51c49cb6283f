//! What records call the rules.

use super::draft::Draft;
use super::escape::excerpt;
use super::{Record, one_line};
use crate::game::Rule;

/// Opening rules that only Renju is played under.
const RENJU_OPENINGS: [&str; 9] = [
    "rif",
    "taraguchi",
    "soosyrv",
    "soosorv",
    "soosõrv",
    "yamaguchi",
    "tarannikov",
    "sakata",
    "jonsson",
];

/// A Gomocup number, one of our names, or the name of an opening rule.
fn named_rule(name: &str) -> Option<Rule> {
    let lower = name.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    let is_renju = words.any(|word| word == "renju" || RENJU_OPENINGS.contains(&word));
    exact_rule(name).or(is_renju.then_some(Rule::Renju))
}

fn exact_rule(name: &str) -> Option<Rule> {
    name.parse().map_or_else(|_| name.parse().ok(), Rule::from_code)
}

impl Draft {
    /// Takes the rule from a file's `name` for it. One that Quinta does not know is `otherwise`.
    pub(super) fn name_rule(&mut self, name: &str, otherwise: Option<Rule>) {
        let name = one_line(name);
        self.record.rule = named_rule(&name).or(otherwise);
        if self.record.rule.is_none() && !name.is_empty() {
            self.warn(format_args!("the rule {} is unknown; --rule names one", excerpt(&name)));
        }
        if exact_rule(&name).is_none() {
            self.record.info.rule_name = name;
        }
    }
}

impl Record {
    /// A name that reads back as the record's rule. Empty if it has none.
    pub(super) fn rule_word(&self) -> String {
        match self.rule.filter(|&rule| named_rule(&self.info.rule_name) != Some(rule)) {
            Some(rule) => rule.code().to_string(),
            None => self.info.rule_name.clone(),
        }
    }
}
