//! Any bytes are refused, or read as a pack that survives being saved. The samples that seed the
//! corpus decide which notation is reached.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = pounce::ReadOptions::default();
    (options.cat_jump, options.mouse_jump) = (Some(1), Some(2));
    options.start = bytes.len().is_multiple_of(2).then(Default::default);
    options.goal = options.start.map(|_| pounce::Cell::new(1, 1));
    // The same bytes are tried as the text of a lesson.
    let lesson = format!("(version: 2, puzzles: [(game: Maze(grid: [\"MF\"]), lesson: {:?})])", String::from_utf8_lossy(bytes));
    // And as a drawn level, and as a file with nothing overridden, which lets any saved board through.
    let plainly = pounce::ReadOptions::default();
    let mut level = plainly.clone();
    level.rooms = true;
    for symbol in ["T=mouse", "E=cheese", "M=across:2", "C=clever:1", "K=key", "H=hole", "~=ice", "==gate", "_=open-gate"] {
        level.add_symbol(symbol).unwrap();
    }
    let readings = [(bytes, &options), (lesson.as_bytes(), &plainly), (bytes, &level), (bytes, &plainly)];
    for pack in readings.into_iter().flat_map(|(input, options)| pounce::read(input, options)) {
        assert_eq!(pounce::read(pounce::write(&pack), &Default::default()).unwrap(), pack);
    }
});
