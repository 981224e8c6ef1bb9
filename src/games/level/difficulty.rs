//! How hard a level is, from the graph of its scenes.
//!
//! At a scene from which decisions lead to *n* others, of which *g* are nearer to the win, a player needs
//! log₂(*n* / *g*) points of luck. The difficulty is the least sum of those on a way that only gets nearer.

/// A scene's number.
pub type SceneId = u32;

/// Every won position is in this one.
pub const WON: SceneId = 0;

/// What is left to do from a scene.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The fewest that win.
    pub decisions: u32,
    pub difficulty: f32,
    /// The difficulty of the easiest scene that is a decision nearer.
    pub after_next: f32,
}

/// By scene, where it can be won. A decision is the scenes that it leads from and to, and is listed once,
/// in the order of the scenes that they lead to.
pub fn outlooks(scenes: usize, decisions: &[[SceneId; 2]]) -> Vec<Option<Outlook>> {
    let (mut ways_out, mut first_way_in) = (vec![0_u32; scenes], vec![0_u32; scenes + 1]);
    for &[from, to] in decisions {
        ways_out[from as usize] += 1;
        first_way_in[to as usize + 1] += 1;
    }
    for scene in 0..scenes {
        first_way_in[scene + 1] += first_way_in[scene];
    }

    let (mut outlooks, mut good_ways) = (vec![None; scenes], vec![0_u32; scenes]);
    let mut here = Outlook {
        decisions: 0,
        difficulty: 0.0,
        after_next: 0.0,
    };
    outlooks[WON as usize] = Some(here);
    // The nearest first, so each has heard from all its good ways by its turn.
    let mut queue = std::collections::VecDeque::from([WON as usize]);
    while let Some(scene) = queue.pop_front() {
        if let Some(outlook) = &mut outlooks[scene]
            && scene != WON as usize
        {
            let luck = (ways_out[scene] as f32 / good_ways[scene] as f32).log2();
            outlook.difficulty = luck + outlook.after_next;
            here = *outlook;
        }
        for &[from, _] in &decisions[first_way_in[scene] as usize..first_way_in[scene + 1] as usize]
        {
            let before = outlooks[from as usize].get_or_insert_with(|| {
                queue.push_back(from as usize);
                Outlook {
                    decisions: here.decisions + 1,
                    after_next: here.difficulty,
                    ..here
                }
            });
            if before.decisions == here.decisions + 1 {
                good_ways[from as usize] += 1;
                before.after_next = before.after_next.min(here.difficulty);
            }
        }
    }
    outlooks
}
