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
    for pack in [bytes, lesson.as_bytes()].into_iter().flat_map(|input| pounce::read_pack(input, &options)) {
        assert_eq!(pounce::read_pack(pounce::write_pack(&pack), &Default::default()).unwrap(), pack);
    }
});
