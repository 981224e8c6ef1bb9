//! How a game describes its settings, without knowing what draws them.

use crate::base::limits::Limit;
use crate::board::parts::Art;

/// Shows settings one after another. Each call may change the value that it is given.
pub trait Form {
    fn number(&mut self, name: &str, value: &mut u16, limit: Limit);
    /// One of a few options, by its index. With no name, they fill the row.
    fn choice(&mut self, name: &str, chosen: &mut usize, options: &[&str]);
    fn switch(&mut self, name: &str, is_on: &mut bool);
    /// Several small switches under one name.
    fn switches(&mut self, name: &str, labels: &[&str], are_on: &mut [bool]);
    /// Returns whether it was pressed.
    fn button(&mut self, name: &str, label: &str) -> bool;
    /// A cat's row: its picture, a choice and a number. One of several has its `place` in their order.
    fn cat(
        &mut self,
        art: Art,
        place: Option<usize>,
        choice: (&mut usize, &[&str]),
        number: (&str, &mut u16, Limit),
    );
    /// A button that opens a list. Returns the item that was chosen.
    fn menu(&mut self, label: &str, items: &[&str]) -> Option<usize>;
    fn note(&mut self, text: &str);
}

impl dyn Form + '_ {
    pub fn pick<T: Copy + PartialEq>(&mut self, name: &str, value: &mut T, options: &[(T, &str)]) {
        let (values, names): (Vec<T>, Vec<&str>) = options.iter().copied().unzip();
        let mut chosen = values.iter().position(|other| other == value).unwrap_or(0);
        self.choice(name, &mut chosen, &names);
        *value = values[chosen];
    }

    /// A number of a wider type, which is brought within the limit.
    pub fn figure<T: TryInto<u16> + From<u16> + Copy>(
        &mut self,
        name: &str,
        value: &mut T,
        limit: Limit,
    ) {
        let mut small = (*value)
            .try_into()
            .unwrap_or(limit.max)
            .clamp(limit.min, limit.max);
        self.number(name, &mut small, limit);
        *value = small.into();
    }
}
