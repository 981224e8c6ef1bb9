//! What a Tiled map holds, from its XML or its JSON. The names are those of the JSON.

use std::collections::HashMap;
use std::io::Read;

use base64::Engine;
use roxmltree::{Document, Node, ParsingOptions};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::base::grid::Size;
use crate::base::text;
use crate::formats::error::Cause;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub width: u32,
    pub height: u32,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub orientation: String,
    pub infinite: bool,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub objectalignment: String,
    /// Its file, if it has one of its own.
    pub source: String,
    tiles: Option<TileClasses>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum TileClasses {
    Listed(Vec<TileClass>),
    /// As Tiled wrote them before 1.2, and its `json1` plugin still does.
    ById(HashMap<String, TileClass>),
}

impl Tileset {
    /// The class of the tile that has this id within the tileset.
    pub fn class_of(&self, id: u32) -> Option<&str> {
        let tile = match self.tiles.as_ref()? {
            TileClasses::Listed(tiles) => tiles.iter().find(|tile| tile.id == id),
            TileClasses::ById(tiles) => tiles.get(&id.to_string()),
        };
        Some(&tile?.class)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TileClass {
    id: u32,
    #[serde(rename = "type", alias = "class")]
    class: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    /// With the names and classes of its groups, once it is flattened.
    pub class: String,
    pub visible: Option<bool>,
    pub offsetx: f64,
    pub offsety: f64,
    pub data: Option<Tiles>,
    encoding: String,
    compression: String,
    pub objects: Vec<Object>,
    /// Those of a group.
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Tiles {
    Listed(Vec<u32>),
    /// In the layer's encoding.
    Text(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub name: String,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub gid: Option<u32>,
    pub visible: Option<bool>,
    /// Degrees clockwise about `x` and `y`.
    pub rotation: f64,
    #[serde(alias = "polyline")]
    pub polygon: Vec<Point>,
    /// The file that holds whatever it does not say itself.
    pub template: String,
}

#[derive(Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub fn fault(why: impl std::fmt::Display) -> Cause {
    Cause::Syntax(format!("the Tiled map cannot be read: {why}"))
}

/// The attributes that the JSON has as numbers, of those that are read.
const FIGURES: &str =
    "width height tilewidth tileheight firstgid id gid x y offsetx offsety rotation";
const DEEPEST: usize = 64;

fn figure(node: Node, name: &str, text: &str) -> Result<Value, Cause> {
    text.trim().parse().map(Value::Number).map_err(|_| {
        let line = node.document().text_pos_at(node.range().start).row;
        let text = text::excerpt(text.trim(), 20);
        fault(format!("the {name} in line {line} cannot be \"{text}\""))
    })
}

pub fn from_xml(text: &str) -> Result<Map, Cause> {
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(fault)?;
    serde_json::from_value(as_json(document.root_element())?).map_err(fault)
}

/// An element as the JSON has it.
fn as_json(node: Node) -> Result<Value, Cause> {
    if node.ancestors().nth(DEEPEST).is_some() {
        return Err(fault("its groups are nested too deeply"));
    }
    let mut json = json!({"layers": [], "objects": [], "tilesets": [], "tiles": [], "polygon": []});
    for (name, text) in node.attributes().map(|it| (it.name(), it.value())) {
        json[name] = if matches!(name, "visible" | "infinite") {
            json!(text != "0")
        } else if FIGURES.split(' ').any(|known| known == name) {
            figure(node, name, text)?
        } else {
            json!(text)
        };
    }
    for child in node.children() {
        let mut add = |list: &str, item| json[list].as_array_mut().map(|list| list.push(item));
        match child.tag_name().name() {
            "layer" | "objectgroup" | "group" => _ = add("layers", as_json(child)?),
            "object" => _ = add("objects", as_json(child)?),
            "tileset" => _ = add("tilesets", as_json(child)?),
            "tile" => _ = add("tiles", as_json(child)?),
            "polygon" | "polyline" => {
                for pair in child.attribute("points").unwrap_or("").split_whitespace() {
                    let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
                    let [x, y] = [x, y].map(|text| figure(node, "point", text));
                    add("polygon", json!({"x": x?, "y": y?}));
                }
            }
            "data" => {
                // With no encoding, each tile is an element.
                let tiles = child.children().filter(|tile| tile.has_tag_name("tile"));
                let gids = tiles.flat_map(|tile| [tile.attribute("gid").unwrap_or("0"), ","]);
                let text = child.text().unwrap_or("").trim();
                json["data"] = json!(text.to_owned() + &String::from_iter(gids));
                json["encoding"] = json!(child.attribute("encoding").unwrap_or(""));
                json["compression"] = json!(child.attribute("compression").unwrap_or(""));
            }
            _ => {}
        }
    }
    Ok(json)
}

impl Layer {
    /// A group names, hides and moves the layers in it.
    pub fn flattened(mut self) -> Vec<Self> {
        let mut inner = std::mem::take(&mut self.layers);
        for layer in &mut inner {
            layer.class = format!("{} {:.99} {:.999}", layer.class, self.name, self.class);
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

    pub fn tiles(&self, size: Size) -> Result<Option<Vec<u32>>, Cause> {
        let name = text::excerpt(&self.name, 40);
        let refusal = |why: &str| fault(format!("the layer \"{name}\" {why}"));
        let tiles: Vec<u32> = match &self.data {
            None => return Ok(None),
            Some(Tiles::Listed(tiles)) => tiles.clone(),
            Some(Tiles::Text(text)) if self.encoding != "base64" => {
                let tiles = text.split_terminator(',').map(|tile| tile.trim().parse());
                tiles
                    .collect::<Result<_, _>>()
                    .map_err(|_| refusal("has a tile that is no number"))?
            }
            Some(Tiles::Text(text)) => {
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
                let (tiles, _) = bytes.as_chunks();
                tiles.iter().copied().map(u32::from_le_bytes).collect()
            }
        };
        if tiles.len() != size.area() {
            return Err(refusal(&format!("does not have {size} tiles")));
        }
        Ok(Some(tiles))
    }
}
