//! Right-to-left text. egui shapes each word correctly, but sets the words from left to right.

use std::borrow::Cow;

use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class};

/// One line with its words in the order that they are to stand in, from the left.
pub fn in_reading_order(line: &str) -> Cow<'_, str> {
    let is_leftward = |letter: &char| {
        matches!(
            bidi_class(*letter),
            BidiClass::R | BidiClass::AL | BidiClass::NSM
        )
    };
    if !line.chars().any(|letter| is_leftward(&letter)) {
        return line.into();
    }
    let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let mut shown = String::new();
    for run in runs {
        if levels[run.start].is_ltr() {
            shown += &line[run];
            continue;
        }
        let letters: Vec<_> = line[run].chars().collect();
        for word in letters
            .chunk_by(|a, b| is_leftward(a) && is_leftward(b))
            .rev()
        {
            shown.extend(word.iter().map(|&letter| {
                "()[]"
                    .find(letter)
                    .map_or(letter, |index| b")(]["[index].into())
            }));
        }
    }
    shown.into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_run_from_the_right_and_keep_their_letters() {
        assert_eq!(super::in_reading_order("אב (גד) 12"), "12 (גד) אב");
        assert_eq!(super::in_reading_order("Level אב גד!"), "Level גד אב!");
    }
}
