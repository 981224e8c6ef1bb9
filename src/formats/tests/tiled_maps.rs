//! Where Tiled puts its layers and objects.

use super::*;

const WALLS: &str = r#"<layer name="Walls"><data encoding="csv">0,0,0,0,1,0,0,0,0</data></layer>"#;

/// A map of 3 × 3 tiles of 10 pixels, with its goal at the bottom right.
fn map(inside: &str) -> Result<Found, ReadError> {
    map_with(inside, &ReadOptions::default())
}

fn map_with(inside: &str, options: &ReadOptions) -> Result<Found, ReadError> {
    let text = format!(
        r#"<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">
        <map width="3" height="3" tilewidth="10" tileheight="10">
        <tileset firstgid="1"/><tileset firstgid="5" objectalignment="topright"/><tileset firstgid="9" source="a.tsx"/>
        {WALLS}<objectgroup><object name="goal" x="25" y="25"/></objectgroup>{inside}</map>"#
    );
    first(text, options)
}

#[test]
fn an_end_is_where_tiled_draws_its_middle() {
    let square = r#"width="10" height="10""#;
    for (object, warning) in [
        (format!(r#"<object name="start" x="10" y="0" {square}/>"#), ""),
        (format!(r#"<object name="start" gid="1" x="10" y="10" {square}/>"#), ""),
        (format!(r#"<object name="start" gid="2147483654" x="20" y="0" {square}/>"#), ""),
        (format!(r#"<object name="start" gid="9" x="10" y="10" {square}/>"#), "aligned bottom left"),
        (format!(r#"<object name="start" x="20" y="0" rotation="90" {square}/>"#), ""),
        (r#"<object name="start" x="0" y="20"><polygon points="11,-19 19,-19 15,-11"/></object>"#.into(), ""),
        (r#"<object name="Enemy spawn" x="5" y="5"/><object name="start" x="15" y="5"/>"#.into(), "\"Enemy spawn\" were passed over"),
        (r#"<object name="Enemy spawn" x="15" y="5"/>"#.into(), "\"Enemy spawn\" may be the start"),
        (r#"<object name="start" visible="0"/><object type="Player" x="15" y="5"/>"#.into(), "passed over"),
    ] {
        let reading = map_with(&format!("<objectgroup>{object}</objectgroup>"), &draft());
        let said = message(&reading);
        assert!(said.contains(warning) && said.is_empty() == warning.is_empty(), "{object}: {said}");
        assert_eq!(rows(&reading.unwrap()), ".M. .#. ..F", "{object}");
    }
}

#[test]
fn a_group_moves_and_hides_its_layers() {
    let reading = map(&format!(
        r#"<group offsetx="20"><objectgroup offsety="10"><object name="start" x="-5" y="-5"/></objectgroup></group>
        <group visible="0">{}</group>"#,
        WALLS.replace("0,0,0,0,1", "1,1,1,1,1")
    ));
    assert!(message(&reading).contains("hidden layers such as \"Walls\""));
    assert_eq!(rows(&reading.unwrap()), ".M. .#. ..F");

    let json = r#"{"width":3,"height":1,"tilewidth":10,"tileheight":10,"tilesets":[{"firstgid":1,"objectalignment":"center"}],"layers":[
        {"name":"walls","data":[0,0,1],"offsetx":10},{"name":"walls","data":[1,1,0],"visible":false},
        {"objects":[{"name":"exit","x":15,"y":5},{"name":"start","gid":1,"x":26,"y":4,"width":10,"height":10}]}]}"#;
    assert_eq!(rows(&first(json, &ReadOptions::default()).unwrap()), "FM#");
}

#[test]
fn what_cannot_be_placed_is_refused() {
    for (inside, cause) in [
        (
            r#"<objectgroup><object template="things/start.tx" x="5" y="5"/></objectgroup>"#,
            "from a template",
        ),
        (
            r#"<objectgroup><object name="start" x="-5" y="5"/></objectgroup>"#,
            "outside the map",
        ),
        (
            r#"<objectgroup><object name="start" x="left"/></objectgroup>"#,
            "the x in line 4 cannot be \"left\"",
        ),
        (
            &WALLS.replace("name", "offsety=\"10\" name"),
            "over half a tile apart",
        ),
    ] {
        let error = map(inside).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn what_may_be_a_wall_is_one_by_its_name_or_is_asked_about() {
    const START: &str =
        r#"<objectgroup><object name="start" gid="1" x="10" y="10"/></objectgroup>"#;
    let layer = |name: &str| {
        WALLS
            .replace("name=\"Walls\"", name)
            .replace("0,0,0,0,1", "1,0,0,0,0")
    };
    for (inside, walls) in [
        (
            format!(r#"<group name="Collision">{}</group>"#, layer("")),
            "#M.",
        ),
        (layer(r#"name="Rocks" class="collision""#), "#M."),
        (layer(r#"name="No collision""#), ".M."),
    ] {
        assert_eq!(
            rows(&map(&(inside + START)).unwrap()),
            format!("{walls} .#. ..F")
        );
    }
    let block = r#"<objectgroup name="Collision"><object width="10" height="10"/></objectgroup>"#;
    for (inside, name) in [
        (layer(r#"name="Trees""#), "Trees"),
        (block.into(), "objects"),
    ] {
        assert!(
            map(&(inside + START))
                .unwrap_err()
                .to_string()
                .contains(&format!("no role for '{name}'"))
        );
    }
}

#[test]
fn an_end_may_be_named_by_the_class_of_its_tile() {
    let reading = map(
        r#"<tileset firstgid="20"><tile id="1" type="Player"/></tileset>
        <objectgroup><object gid="21" x="10" y="10"/></objectgroup>"#,
    );
    assert_eq!(message(&reading), "");
    assert_eq!(rows(&reading.unwrap()), ".M. .#. ..F");
}

#[test]
fn tiles_are_read_in_each_encoding() {
    let start = r#"<objectgroup><object name="start" x="15" y="5"/></objectgroup>"#;
    let with = |data: &str| {
        map(&format!(
            r#"<layer name="More walls">{data}</layer>{start}"#
        ))
    };
    for data in [
        format!(r#"<data> <tile gid="1"/>{} </data>"#, "<tile/>".repeat(8)),
        format!(
            r#"<data encoding="base64"> AQAA{} </data>"#,
            "AAAA".repeat(11)
        ),
        "<data encoding=\"csv\">\n1,0,0,\n0,0,0,\n0,0,0\n</data>".into(),
    ] {
        assert_eq!(rows(&with(&data).expect(&data)), "#M. .#. ..F");
    }
    let slip = with(r#"<data encoding="csv">1,x</data>"#);
    assert!(message(&slip).contains("\"More walls\" has a tile that is no number"));
}

#[test]
fn the_classes_of_tiles_are_a_list_or_an_object_by_id() {
    for tiles in [
        r#"[{"id":1,"type":"start"},{"id":2,"type":"exit"}]"#,
        r#"{"1":{"type":"start"},"2":{"type":"exit","terrain":[0,0,0,0]}}"#,
    ] {
        let json = format!(
            r#"{{"width":3,"height":1,"tilewidth":10,"tileheight":10,"tilesets":[{{"firstgid":1,"tiles":{tiles}}}],"layers":[
            {{"name":"walls","data":[0,0,1]}},{{"objects":[{{"gid":3,"x":0,"y":10}},{{"gid":2,"x":10,"y":10}}]}}]}}"#
        );
        assert_eq!(rows(&first(&json, &ReadOptions::default()).unwrap()), "FM#");
    }
}
