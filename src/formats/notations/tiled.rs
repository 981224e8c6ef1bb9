//! Maps from the Tiled editor, as TMX or JSON: the tile layers, with objects named as the ends.

mod tmx;

use crate::base::grid::{Cell, Size};
use crate::base::{limits, text};
use crate::formats::error::Cause;
use crate::formats::mazes::symbol_grid::{Builder, SymbolGrid, UsualEnds};
use crate::formats::note::{Note, Remedy};
use tmx::{Layer, Map, Object, Point, Tileset, fault, from_xml};

/// The top bits of a tile's number say how it is flipped.
const TILE_BITS: u32 = 0x0fff_ffff;
/// What the ends are called. The first two of each are the surest.
const START_WORDS: &[&str] = &["start", "player", "spawn", "entrance", "mouse"];
const GOAL_WORDS: &[&str] = &[
    "goal",
    "exit",
    "finish",
    "destination",
    "target",
    "cheese",
    "end",
];

/// `None` if the text is in another notation.
pub fn grid(text: &str) -> Option<Result<SymbolGrid, Cause>> {
    let map = if text.starts_with('<') && text.contains("<map") {
        from_xml(text)
    } else if text.starts_with('{')
        && ["\"tilewidth\"", "\"layers\""]
            .iter()
            .all(|key| text.contains(key))
    {
        serde_json::from_str(text).map_err(fault)
    } else {
        return None;
    };
    Some(map.and_then(Map::grid))
}

impl Object {
    /// What it is called: its name, its class, or else the name of its template.
    fn labels(&self) -> impl Iterator<Item = &str> {
        let file = self
            .template
            .rsplit('/')
            .next()
            .and_then(|file| file.split('.').next());
        [&self.name, &self.class, file.unwrap_or_default()]
            .into_iter()
            .filter(|label| !label.is_empty())
    }

    fn label(&self) -> String {
        text::excerpt(self.labels().next().unwrap_or_default(), 40)
    }

    fn mentions(&self, words: &[&str]) -> bool {
        self.labels().any(|label| mentions(label, words))
    }

    /// "Player start" is only the start, where "Enemy spawn" is somebody else's.
    fn is_only(&self, words: &[&str]) -> bool {
        let says_no_more = |label: &str| {
            let known = words
                .iter()
                .chain(&["point", "position", "level", "player"]);
            let rest = known.fold(label.to_lowercase(), |rest, word| rest.replace(word, ""));
            !rest.contains(char::is_alphabetic)
        };
        self.labels()
            .find(|label| mentions(label, words))
            .is_some_and(says_no_more)
    }

    /// Its middle in pixels. `tileset` is that of its tile.
    fn middle(&self, tileset: Option<&Tileset>) -> [f64; 2] {
        let between = |axis: fn(&Point) -> f64| {
            let values = || self.polygon.iter().map(axis);
            Some(
                values()
                    .reduce(f64::min)?
                    .midpoint(values().reduce(f64::max)?),
            )
        };
        let anchor = match tileset.map(|tileset| tileset.objectalignment.as_str()) {
            _ if self.gid.is_none() => "topleft",
            None | Some("" | "unspecified") => "bottomleft",
            Some(anchor) => anchor,
        };
        let half = |near, far| {
            f64::from(i8::from(anchor.contains(near)) - i8::from(anchor.contains(far))) / 2.0
        };
        let x = between(|point| point.x).unwrap_or(self.width * half("left", "right"));
        let y = between(|point| point.y).unwrap_or(self.height * half("top", "bottom"));
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        [self.x + x * cos - y * sin, self.y + x * sin + y * cos]
    }
}

fn mentions(name: &str, words: &[&str]) -> bool {
    name.to_lowercase()
        .split(|c: char| !c.is_alphabetic())
        .any(|part| {
            words
                .iter()
                .any(|word| part.starts_with(word) || part.ends_with(word) && word.len() > 3)
        })
}

impl Map {
    fn grid(mut self) -> Result<SymbolGrid, Cause> {
        if self.infinite || !["", "orthogonal"].contains(&self.orientation.as_str()) {
            return Err(Cause::OtherProblem(
                "a Tiled map that is infinite, or not made of square tiles",
            ));
        }
        let size = Size::new(
            limits::MAZE_SIDE.check(self.height)?,
            limits::MAZE_SIDE.check(self.width)?,
        );
        let layers = std::mem::take(&mut self.layers)
            .into_iter()
            .flat_map(Layer::flattened);
        let (hidden, layers): (Vec<_>, Vec<_>) =
            layers.partition(|layer| layer.visible == Some(false));
        let is_of_walls = |layer: &Layer| {
            mentions(
                &layer.name,
                &["wall", "collision", "obstacle", "solid", "block"],
            )
        };
        // A layer of walls says by itself where they are, unless it holds the floor's tiles too.
        let mut top = Pile::default();
        let mut walls = Pile::default();
        for layer in &layers {
            let Some(tiles) = layer.tiles(size)? else {
                continue;
            };
            let pile = if is_of_walls(layer) && tiles.contains(&0) {
                &mut walls
            } else {
                &mut top
            };
            pile.add(layer, &tiles);
        }
        let is_only_walls = !walls.layers.is_empty();
        let pile = if is_only_walls { walls } else { top };
        let ground = *pile
            .layers
            .first()
            .ok_or_else(|| fault("it has no visible tile layer"))?;
        let is_shifted = |layer: &&&Layer| {
            2.0 * (layer.offsetx - ground.offsetx).abs() > self.tilewidth
                || 2.0 * (layer.offsety - ground.offsety).abs() > self.tileheight
        };
        if let Some(layer) = pile.layers.iter().find(is_shifted) {
            let [one, other] = [ground, layer].map(|layer| text::excerpt(&layer.name, 40));
            return Err(fault(format!(
                "the layers \"{one}\" and \"{other}\" have offsets that are over half a tile apart; give them the same, or hide one"
            )));
        }
        let mut grid = if is_only_walls {
            let mut tiles = pile.tiles.iter();
            SymbolGrid::of_walls(size, [" ", "#"], |_| tiles.next() != Some(&0))
        } else {
            let mut builder = Builder::new();
            for row in pile.tiles.chunks(size.cols.into()) {
                builder.push_row(row.iter().map(u32::to_string))?;
            }
            builder.finish()?
        };
        grid.usual_ends = UsualEnds::Doors;
        if let Some(layer) = hidden
            .iter()
            .find(|layer| layer.data.is_some() || !layer.objects.is_empty())
        {
            let name = text::excerpt(&layer.name, 40);
            grid.notes.push(Note::remark(format!(
                "hidden layers such as \"{name}\" were passed over"
            )));
        }
        self.place_ends(&mut grid, &layers, ground);
        Ok(grid)
    }

    /// `ground` is the layer whose tiles are the symbol grid's cells.
    fn place_ends(&self, grid: &mut SymbolGrid, layers: &[Layer], ground: &Layer) {
        let mut objects: Vec<_> = layers
            .iter()
            .flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)))
            .collect();
        // The goal goes first, as "Player exit" is no start.
        for (end, words) in [("goal", GOAL_WORDS), ("start", START_WORDS)] {
            let is_start = end == "start";
            let candidates = objects
                .iter()
                .enumerate()
                .filter(|(_, (_, object))| object.visible != Some(false) && object.mentions(words));
            let best = candidates.min_by_key(|(_, (_, object))| {
                (!object.is_only(words), !object.mentions(&words[..2]))
            });
            let Some((index, _)) = best else { continue };
            let (layer, object) = objects.remove(index);
            let tileset = object.gid.and_then(|gid| {
                let earlier = self
                    .tilesets
                    .iter()
                    .filter(|tileset| tileset.firstgid <= gid & TILE_BITS);
                earlier.max_by_key(|tileset| tileset.firstgid)
            });
            let [x, y] = object.middle(tileset);
            let row = (y + layer.offsety - ground.offsety) / self.tileheight;
            let col = (x + layer.offsetx - ground.offsetx) / self.tilewidth;
            let cell = Some(Cell::new(row as u16, col as u16))
                .filter(|&cell| row >= 0.0 && col >= 0.0 && grid.size().contains(cell));
            *if is_start {
                &mut grid.start
            } else {
                &mut grid.goal
            } = cell;

            let label = object.label();
            let remedy = Remedy::Ends {
                start: is_start,
                goal: !is_start,
            };
            grid.notes.push(if !object.template.is_empty() {
                Note::open(
                    format!("the {end} \"{label}\" takes its shape from a template in another file, so its cell is unknown until it is detached"),
                    remedy,
                )
            } else if cell.is_none() {
                Note::open(format!("the {end} \"{label}\" is outside the map"), remedy)
            } else if !object.is_only(words) {
                Note::guess(format!("read the object \"{label}\" as the {end}"), remedy)
            } else if tileset.is_some_and(|tileset| !tileset.source.is_empty()) {
                Note::guess(
                    format!("the tileset of the {end} is in another file, so its objects were taken to be aligned bottom left"),
                    remedy,
                )
            } else {
                continue;
            });
        }
        if let Some((_, object)) = objects.first() {
            grid.notes.push(Note::remark(format!(
                "objects such as \"{}\" were passed over",
                object.label()
            )));
        }
    }
}

/// Tile layers, one over another.
#[derive(Default)]
struct Pile<'a> {
    layers: Vec<&'a Layer>,
    /// The topmost of each cell.
    tiles: Vec<u32>,
}

impl<'a> Pile<'a> {
    fn add(&mut self, layer: &'a Layer, tiles: &[u32]) {
        self.layers.push(layer);
        self.tiles.resize(tiles.len(), 0);
        for (top, &tile) in self
            .tiles
            .iter_mut()
            .zip(tiles)
            .filter(|(_, tile)| **tile != 0)
        {
            *top = tile & TILE_BITS;
        }
    }
}
