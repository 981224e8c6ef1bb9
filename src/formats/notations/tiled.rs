//! Maps from the Tiled editor, as TMX or JSON: the tile layers, with objects named as the ends.

mod tmx;

use std::borrow::Cow;

use tmx::{Layer, Map, Object, Point, Tileset, fault, from_xml};

use crate::base::grid::{Cell, CellSet, Size};
use crate::base::{limits, text};
use crate::formats::error::Cause;
use crate::formats::mazes::symbol_grid::{Role, SymbolGrid, UsualEnds};
use crate::formats::note::{Note, Remedy};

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

const WALL_WORDS: &[&str] = &["wall", "collision", "collid", "obstacle", "solid", "block"];
const FLOOR_WORDS: &[&str] = &["floor", "ground", "path", "grass", "decor", "shadow"];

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
        let file = self.template.rsplit('/').next().unwrap_or_default();
        let file = file.split('.').next();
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
            let (least, most) = (values().reduce(f64::min)?, values().reduce(f64::max)?);
            Some(least.midpoint(most))
        };
        let anchor = match tileset.map(|tileset| tileset.objectalignment.as_str()) {
            None if self.gid.is_none() => "topleft",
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
    let name = name.to_lowercase();
    let has =
        |part: &str, word: &str| part.starts_with(word) || part.ends_with(word) && word.len() > 3;
    let mut parts = name.split(|c: char| !c.is_alphabetic());
    parts.any(|part| words.iter().any(|word| has(part, word)))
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

        let (hidden, layers) = self.take_layers();
        let mut tiled = Vec::new();
        for layer in &layers {
            tiled.extend(layer.tiles(size)?.map(|tiles| (layer, tiles)));
        }
        // A layer of walls says by itself where they are, unless it holds the floor's tiles too.
        let is_only_walls =
            |(layer, tiles): &(&Layer, Vec<u32>)| layer.is_of_walls() && tiles.contains(&0);
        let has_wall_layer = tiled.iter().any(is_only_walls);
        if has_wall_layer {
            tiled.retain(|(layer, tiles)| tiles.contains(&0) && !layer.is_of_floor());
            tiled.sort_by_key(|(layer, _)| !layer.is_of_walls());
        }
        let ground = tiled
            .first()
            .ok_or_else(|| fault("it has no visible tile layer"))?
            .0;

        for (layer, _) in &tiled {
            self.check_offset(layer, ground)?;
        }
        // With layers of walls, a cell's symbol is the name of its layer. Without, it is its topmost tile.
        let blocks = self.cells_under_wall_objects(size, &layers, ground)?;
        let symbol = |index: usize| {
            let mut filled = tiled.iter().filter(|(_, tiles)| tiles[index] != 0);
            if has_wall_layer && let Some((layer, _)) = filled.next() {
                Cow::from(layer.symbol())
            } else if blocks.contains(size.cell_at(index)) {
                "objects".into()
            } else if has_wall_layer {
                " ".into()
            } else {
                let topmost = filled.next_back().map_or(0, |(_, tiles)| tiles[index]);
                (topmost & TILE_BITS).to_string().into()
            }
        };
        let width = usize::from(size.cols);
        let rows = (0..size.area())
            .step_by(width)
            .map(|first| (first..first + width).map(symbol));
        let mut grid = SymbolGrid::of_rows(rows).map_err(|(_, error)| error)?;
        for (layer, _) in tiled.iter().filter(|layer| is_only_walls(layer)) {
            if let Some(index) = grid.index_of(layer.symbol()) {
                grid.symbols[index].role = Some(Role::Wall);
            }
        }
        grid.usual_ends = UsualEnds::Doors;
        let has_content = |layer: &&Layer| layer.data.is_some() || !layer.objects.is_empty();
        if let Some(layer) = hidden.iter().find(has_content) {
            let name = text::excerpt(&layer.name, 40);
            let remark = format!("hidden layers such as \"{name}\" were passed over");
            grid.notes.push(Note::remark(remark));
        }
        self.place_ends(&mut grid, &layers, ground);
        Ok(grid)
    }

    /// The layers, out of their groups: those to pass over, and those to read.
    fn take_layers(&mut self) -> (Vec<Layer>, Vec<Layer>) {
        let groups = std::mem::take(&mut self.layers);
        let mut layers = Vec::from_iter(groups.into_iter().flat_map(Layer::flattened));
        for object in layers.iter_mut().flat_map(|layer| &mut layer.objects) {
            self.inherit_from_tile(object);
        }
        // A layer of collisions is often hidden, as it is not meant to be seen.
        let has_walls = |layer: &Layer| layer.is_of_walls() && layer.data.is_some();
        let shows_walls = layers
            .iter()
            .any(|layer| has_walls(layer) && layer.visible != Some(false));
        layers
            .into_iter()
            .partition(|layer| layer.visible == Some(false) && (shows_walls || !has_walls(layer)))
    }

    fn check_offset(&self, layer: &Layer, ground: &Layer) -> Result<(), Cause> {
        if 2.0 * (layer.offsetx - ground.offsetx).abs() > self.tilewidth
            || 2.0 * (layer.offsety - ground.offsety).abs() > self.tileheight
        {
            let [one, other] = [ground, layer].map(|layer| text::excerpt(&layer.name, 40));
            return Err(fault(format!(
                "the layers \"{one}\" and \"{other}\" have offsets that are over half a tile apart; give them the same, or hide one"
            )));
        }
        Ok(())
    }

    fn tileset_of(&self, object: &Object) -> Option<&Tileset> {
        let gid = object.gid? & TILE_BITS;
        self.tilesets
            .iter()
            .filter(|tileset| tileset.firstgid <= gid)
            .max_by_key(|tileset| tileset.firstgid)
    }

    /// A tile object has the size and the class of its tile, unless it has its own.
    fn inherit_from_tile(&self, object: &mut Object) {
        let Some(gid) = object.gid else { return };
        if object.width == 0.0 && object.height == 0.0 {
            (object.width, object.height) = (self.tilewidth, self.tileheight);
        }
        if object.class.is_empty()
            && let Some(tileset) = self.tileset_of(object)
            && let Some(class) = tileset.class_of((gid & TILE_BITS) - tileset.firstgid)
        {
            object.class = class.into();
        }
    }

    /// An object's middle, in rows and columns of the `ground` layer.
    fn middle_of(&self, object: &Object, layer: &Layer, ground: &Layer) -> [f64; 2] {
        let [x, y] = object.middle(self.tileset_of(object));
        let row = (y + layer.offsety - ground.offsety) / self.tileheight;
        [row, (x + layer.offsetx - ground.offsetx) / self.tilewidth]
    }

    /// The cells whose middle lies in an object that is named as a wall, or is in a layer that is.
    fn cells_under_wall_objects(
        &self,
        size: Size,
        layers: &[Layer],
        ground: &Layer,
    ) -> Result<CellSet, Cause> {
        let mut cells = CellSet::empty(size);
        for layer in layers {
            let is_a_wall = |object: &&Object| layer.is_of_walls() || object.mentions(WALL_WORDS);
            for object in layer.objects.iter().filter(is_a_wall) {
                if object.rotation != 0.0 || !object.polygon.is_empty() {
                    let why = "a wall is a polygon or a turned object; paint it as tiles";
                    return Err(fault(why));
                }
                let span = |middle: f64, length: f64, count: u16| {
                    let edge = |side: f64| ((middle + side / 2.0).round() as u16).min(count);
                    edge(-length)..edge(length)
                };
                let [y, x] = self.middle_of(object, layer, ground);
                for row in span(y, object.height / self.tileheight, size.rows) {
                    for col in span(x, object.width / self.tilewidth, size.cols) {
                        cells.set(Cell::new(row, col), true);
                    }
                }
            }
        }
        Ok(cells)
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
            let tileset = self.tileset_of(object);
            let [row, col] = self.middle_of(object, layer, ground);
            let cell = Some(Cell::new(row as u16, col as u16))
                .filter(|&cell| row >= 0.0 && col >= 0.0 && grid.size().contains(cell));
            if is_start {
                grid.start = cell;
            } else {
                grid.goal = cell;
            }

            let label = object.label();
            let why = if !object.template.is_empty() {
                format!(
                    "the {end} \"{label}\" takes its shape from a template in another file, so its cell is unknown until it is detached"
                )
            } else if cell.is_none() {
                format!("the {end} \"{label}\" is outside the map")
            } else if !object.is_only(words) {
                format!("the object \"{label}\" may be the {end}")
            } else if tileset.is_some_and(|tileset| !tileset.source.is_empty()) {
                format!(
                    "the tileset of the {end} is in another file, which says whether its objects are aligned bottom left"
                )
            } else {
                continue;
            };
            let (start, goal) = (is_start, !is_start);
            grid.notes
                .push(Note::question(why, Remedy::Ends { start, goal }));
        }
        if let Some((_, object)) = objects.first() {
            let remark = format!("objects such as \"{}\" were passed over", object.label());
            grid.notes.push(Note::remark(remark));
        }
    }
}

impl Layer {
    /// "No collision" and "Non-solid" say the opposite of their last word.
    fn is_denied(&self) -> bool {
        let name = self.name.to_lowercase();
        ["no ", "no_", "no-", "non", "not ", "nocol"]
            .iter()
            .any(|word| name.starts_with(word))
    }

    fn is_of_walls(&self) -> bool {
        !self.is_denied() && (mentions(&self.name, WALL_WORDS) || mentions(&self.class, WALL_WORDS))
    }

    fn is_of_floor(&self) -> bool {
        !self.is_of_walls() && (self.is_denied() || mentions(&self.name, FLOOR_WORDS))
    }

    /// One letter would be taken for a marker.
    fn symbol(&self) -> &str {
        if self.name.len() > 1 {
            &self.name
        } else {
            "unnamed"
        }
    }
}
