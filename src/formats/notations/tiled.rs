//! Maps from the Tiled editor, as TMX or JSON: the tile layers, with objects named as the ends.

use std::io::Read;
use std::str::FromStr;

use base64::Engine;
use roxmltree::{Document, Node, ParsingOptions};
use serde::Deserialize;

use crate::base::grid::{Cell, Size};
use crate::base::{limits, text};
use crate::formats::doubt::{Doubt, Remedy};
use crate::formats::error::Cause;
use crate::formats::sketch::{Builder, Sketch, UsualEnds};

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

#[derive(Default, Deserialize)]
#[serde(default)]
struct Map {
    width: u32,
    height: u32,
    tilewidth: f64,
    tileheight: f64,
    orientation: String,
    infinite: bool,
    layers: Vec<Layer>,
    tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tileset {
    firstgid: u32,
    objectalignment: String,
    /// Its file, if it has one of its own.
    source: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    name: String,
    visible: Option<bool>,
    offsetx: f64,
    offsety: f64,
    data: Option<Tiles>,
    compression: String,
    objects: Vec<Object>,
    /// Those of a group.
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Tiles {
    Listed(Vec<u32>),
    Base64(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    name: String,
    #[serde(rename = "type", alias = "class")]
    class: String,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    gid: Option<u32>,
    visible: Option<bool>,
    /// Degrees clockwise about `x` and `y`.
    rotation: f64,
    #[serde(alias = "polyline")]
    polygon: Vec<Point>,
    /// The file that holds whatever it does not say itself.
    template: String,
}

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

/// `None` if the text is in another notation.
pub fn sketch(text: &str) -> Option<Result<Sketch, Cause>> {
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
    Some(map.and_then(Map::sketch))
}

fn fault(why: impl std::fmt::Display) -> Cause {
    Cause::Syntax(format!("the Tiled map cannot be read: {why}"))
}

fn word(node: Node, name: &str) -> String {
    node.attribute(name).unwrap_or_default().to_owned()
}

/// Zero if it is missing.
fn figure<T: FromStr + Default>(node: Node, name: &str) -> Result<T, Cause> {
    node.attribute(name)
        .map_or(Ok(T::default()), |text| parsed(node, name, text))
}

fn parsed<T: FromStr>(node: Node, name: &str, text: &str) -> Result<T, Cause> {
    text.trim().parse().map_err(|_| {
        let line = node.document().text_pos_at(node.range().start).row;
        fault(format!(
            "the {name} in line {line} cannot be \"{}\"",
            text::excerpt(text.trim(), 20)
        ))
    })
}

fn children<'a, 'x>(node: Node<'a, 'x>, tags: &[&str]) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children()
        .filter(|child| tags.contains(&child.tag_name().name()))
}

fn from_xml(text: &str) -> Result<Map, Cause> {
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(fault)?;
    let root = document.root_element();
    let tileset = |node| {
        Ok(Tileset {
            firstgid: figure(node, "firstgid")?,
            objectalignment: word(node, "objectalignment"),
            source: word(node, "source"),
        })
    };
    Ok(Map {
        width: figure(root, "width")?,
        height: figure(root, "height")?,
        tilewidth: figure(root, "tilewidth")?,
        tileheight: figure(root, "tileheight")?,
        orientation: word(root, "orientation"),
        infinite: root.attribute("infinite") == Some("1"),
        layers: Layer::all_in(root)?,
        tilesets: children(root, &["tileset"])
            .map(tileset)
            .collect::<Result<_, Cause>>()?,
    })
}

impl Object {
    fn from_xml(node: Node) -> Result<Self, Cause> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
            Ok(Point {
                x: parsed(node, "point", x)?,
                y: parsed(node, "point", y)?,
            })
        };
        let points =
            children(node, &["polygon", "polyline"]).filter_map(|shape| shape.attribute("points"));
        Ok(Self {
            name: word(node, "name"),
            class: word(node, "type") + &word(node, "class"),
            x: figure(node, "x")?,
            y: figure(node, "y")?,
            width: figure(node, "width")?,
            height: figure(node, "height")?,
            gid: Some(figure(node, "gid")?).filter(|&gid| gid != 0),
            visible: Some(node.attribute("visible") != Some("0")),
            rotation: figure(node, "rotation")?,
            polygon: points
                .flat_map(str::split_whitespace)
                .map(point)
                .collect::<Result<_, Cause>>()?,
            template: word(node, "template"),
        })
    }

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

impl Layer {
    fn all_in(parent: Node) -> Result<Vec<Self>, Cause> {
        const DEEPEST: usize = 64;
        if parent.ancestors().nth(DEEPEST).is_some() {
            return Err(fault("its groups are nested too deeply"));
        }
        children(parent, &["layer", "objectgroup", "group"])
            .map(Self::from_xml)
            .collect()
    }

    fn from_xml(node: Node) -> Result<Self, Cause> {
        let data = children(node, &["data"]).next();
        let tiles = |data: Node| -> Result<_, Cause> {
            let content = data.text().unwrap_or_default().trim();
            let listed: Result<_, _> = match data.attribute("encoding") {
                Some("base64") => return Ok(Tiles::Base64(content.into())),
                // An infinite map has chunks instead, and is refused as such.
                Some(_) => content
                    .split_terminator(',')
                    .map(|tile| parsed(data, "tile", tile))
                    .collect(),
                None => children(data, &["tile"])
                    .map(|tile| figure(tile, "gid"))
                    .collect(),
            };
            listed.map(Tiles::Listed)
        };
        Ok(Self {
            name: word(node, "name"),
            visible: Some(node.attribute("visible") != Some("0")),
            offsetx: figure(node, "offsetx")?,
            offsety: figure(node, "offsety")?,
            data: data.map(tiles).transpose()?,
            compression: data
                .map(|data| word(data, "compression"))
                .unwrap_or_default(),
            objects: children(node, &["object"])
                .map(Object::from_xml)
                .collect::<Result<_, _>>()?,
            layers: Self::all_in(node)?,
        })
    }

    /// A group hides and moves the layers in it.
    fn flattened(mut self) -> Vec<Self> {
        let mut inner = std::mem::take(&mut self.layers);
        for layer in &mut inner {
            layer.offsetx += self.offsetx;
            layer.offsety += self.offsety;
            layer.visible = self
                .visible
                .filter(|is_visible| !is_visible)
                .or(layer.visible);
        }
        [self]
            .into_iter()
            .chain(inner.into_iter().flat_map(Self::flattened))
            .collect()
    }

    fn tiles(&self, size: Size) -> Result<Option<Vec<u32>>, Cause> {
        let tiles = match &self.data {
            None => return Ok(None),
            Some(Tiles::Listed(tiles)) => tiles.clone(),
            Some(Tiles::Base64(text)) => {
                let packed = base64::engine::general_purpose::STANDARD
                    .decode(text)
                    .map_err(fault)?;
                let reader: Box<dyn Read> = match self.compression.as_str() {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                    _ => {
                        return Err(fault(
                            "save it with its tile layer format set to CSV, zlib or gzip",
                        ));
                    }
                };
                let mut bytes = Vec::new();
                reader
                    .take(4 * size.area() as u64 + 4)
                    .read_to_end(&mut bytes)
                    .map_err(fault)?;
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&tile| u32::from_le_bytes(tile))
                    .collect()
            }
        };
        if tiles.len() != size.area() {
            return Err(fault(format!(
                "the layer \"{}\" does not have {size} tiles",
                text::excerpt(&self.name, 40)
            )));
        }
        Ok(Some(tiles))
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
    fn sketch(mut self) -> Result<Sketch, Cause> {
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
        let mut sketch = if is_only_walls {
            let mut tiles = pile.tiles.iter();
            Sketch::of_walls(size, [" ", "#"], |_| tiles.next() != Some(&0))
        } else {
            let mut builder = Builder::new();
            for row in pile.tiles.chunks(size.cols.into()) {
                builder.push_row(row.iter().map(u32::to_string))?;
            }
            builder.finish()?
        };
        sketch.usual_ends = UsualEnds::Doors;
        if let Some(layer) = hidden
            .iter()
            .find(|layer| layer.data.is_some() || !layer.objects.is_empty())
        {
            let name = text::excerpt(&layer.name, 40);
            sketch.doubts.push(Doubt::remark(format!(
                "hidden layers such as \"{name}\" were passed over"
            )));
        }
        self.place_ends(&mut sketch, &layers, ground);
        Ok(sketch)
    }

    /// `ground` is the layer whose tiles are the sketch's cells.
    fn place_ends(&self, sketch: &mut Sketch, layers: &[Layer], ground: &Layer) {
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
                .filter(|&cell| row >= 0.0 && col >= 0.0 && sketch.size().contains(cell));
            *if is_start {
                &mut sketch.start
            } else {
                &mut sketch.goal
            } = cell;

            let label = object.label();
            let remedy = Remedy::Ends {
                start: is_start,
                goal: !is_start,
            };
            sketch.doubts.push(if !object.template.is_empty() {
                Doubt::open(
                    format!("the {end} \"{label}\" takes its shape from a template in another file, so its cell is unknown until it is detached"),
                    remedy,
                )
            } else if cell.is_none() {
                Doubt::open(format!("the {end} \"{label}\" is outside the map"), remedy)
            } else if !object.is_only(words) {
                Doubt::guess(format!("read the object \"{label}\" as the {end}"), remedy)
            } else if tileset.is_some_and(|tileset| !tileset.source.is_empty()) {
                Doubt::guess(
                    format!("the tileset of the {end} is in another file, so its objects were taken to be aligned bottom left"),
                    remedy,
                )
            } else {
                continue;
            });
        }
        if let Some((_, object)) = objects.first() {
            sketch.doubts.push(Doubt::remark(format!(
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
