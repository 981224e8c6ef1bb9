//! The fonts of pictures and print: Inter, and the system's for the letters that it lacks.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, FaceInfo};
use unicode_script::{Script, UnicodeScript};

use crate::picture;

pub static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_data(picture::FONT_MEDIUM.to_vec());
    fonts.load_font_data(picture::FONT_BOLD.to_vec());
    fonts.load_system_fonts();
    remove_last_resort(&mut fonts);
    Arc::new(fonts)
});

/// macOS has a font that draws every letter as a box, which would hide the fonts that come after it.
fn remove_last_resort(fonts: &mut Database) {
    let is_boxes = |face: &&FaceInfo| face.post_script_name.contains("LastResort");
    for id in Vec::from_iter(fonts.faces().filter(is_boxes).map(|face| face.id)) {
        fonts.remove_face(id);
    }
}

/// The first font that can draw a letter. A coloured bitmap, as of an emoji, will not do.
pub fn family_of(letter: char) -> Option<&'static str> {
    static KNOWN: LazyLock<Mutex<HashMap<char, Option<&'static str>>>> =
        LazyLock::new(Mutex::default);
    let draws = |info: &&FaceInfo| {
        let outline = |data: &[u8], index| {
            let face = ttf_parser::Face::parse(data, index).ok()?;
            face.glyph_bounding_box(face.glyph_index(letter)?)
        };
        FONTS.with_face_data(info.id, outline).flatten().is_some()
    };
    let find = || Some(FONTS.faces().find(draws)?.families.first()?.0.as_str());
    *KNOWN
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(letter)
        .or_insert_with(find)
}

/// The name of a letter's script, if a text with that letter would be garbled.
///
/// usvg 0.47, which krilla-svg needs, advances by the widest glyph of a cluster and not by all of
/// them. So where a vowel sign stands beside its consonant, the next letter is printed over it.
pub fn garbled_script(letter: char) -> Option<&'static str> {
    use Script::*;
    // Thai and Lao have only one such sign each.
    const AM: [char; 2] = ['\u{e33}', '\u{eb3}'];
    const SCRIPTS: [Script; 14] = [
        Balinese, Bengali, Devanagari, Gujarati, Gurmukhi, Javanese, Kannada, Khmer, Malayalam,
        Myanmar, Oriya, Sinhala, Tamil, Telugu,
    ];
    if letter.is_ascii() {
        return None;
    }
    let script = letter.script();
    (SCRIPTS.contains(&script) || AM.contains(&letter)).then(|| script.full_name())
}

/// Whether a letter leaves ink, and so needs a font.
pub fn is_visible(letter: char) -> bool {
    !letter.is_whitespace()
        && !letter.is_control()
        && !matches!(letter, '\u{200b}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ad}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_font_of_boxes_is_not_used() {
        let mut fonts = Database::new();
        fonts.load_font_data(picture::FONT_MEDIUM.to_vec());
        let inter = fonts.faces().next().unwrap().clone();
        for name in ["LastResort", "LastResort-Regular"] {
            fonts.push_face_info(FaceInfo {
                post_script_name: name.into(),
                ..inter.clone()
            });
        }
        remove_last_resort(&mut fonts);
        assert_eq!(
            Vec::from_iter(fonts.faces().map(|face| face.id)),
            [inter.id]
        );
    }
}
