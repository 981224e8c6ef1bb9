//! Any bytes are refused, or read as a pack that survives being saved. The samples that seed the
//! corpus decide which notation is reached.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = pounce::ReadOptions::default();
    (options.cat_jump, options.mouse_jump) = (Some(1), Some(2));
    options.start = bytes.len().is_multiple_of(2).then(Default::default);
    options.goal = options.start.map(|_| pounce::Cell::new(1, 1));
    if let Ok(pack) = pounce::read(bytes, &options) {
        assert_eq!(pounce::read(pounce::write(&pack), &Default::default()).unwrap(), pack);
    }
});
