//! What a Tiled map holds, from its XML or its JSON. The names are those of the JSON.

use std::io::Read;
use std::str::FromStr;

use base64::Engine;
use roxmltree::{Document, Node, ParsingOptions};
use serde::Deserialize;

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
    pub tiles: Vec<TileClass>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TileClass {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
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
    compression: String,
    pub objects: Vec<Object>,
    /// Those of a group.
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Tiles {
    Listed(Vec<u32>),
    Base64(String),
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

pub fn from_xml(text: &str) -> Result<Map, Cause> {
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(fault)?;
    let root = document.root_element();
    let tile = |node| {
        Ok(TileClass {
            id: figure(node, "id")?,
            class: word(node, "type") + &word(node, "class"),
        })
    };
    let tileset = |node| {
        Ok(Tileset {
            tiles: children(node, &["tile"])
                .map(tile)
                .collect::<Result<_, Cause>>()?,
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
            class: word(node, "class"),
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
