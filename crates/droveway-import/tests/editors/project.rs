//! Small files in a temporary folder, and grids as text.

use droveway_import::{Error, GridLevel, GridSettings};

/// Tiles of 16 × 16, by global id: 1 is plain, 2 is solid, 3 is solid in its top left quarter and in
/// the eighth right of that, 4 is mud and 5 is a road.
pub const TILESET: &str = r#"<tileset firstgid="1" name="land" tilewidth="16" tileheight="16">
 <image source="missing.png" width="80" height="16"/>
 <tile id="1"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="2"><objectgroup><object><polygon points="0,0 12,0 12,4 4,4 4,8 0,8"/></object></objectgroup></tile>
 <tile id="3" type="mud"><properties><property name="toil" type="int" value="3"/></properties></tile>
 <tile id="4" class="road"><properties><property name="toil" value="0.5"/></properties></tile>
</tileset>"#;

pub fn plain() -> GridSettings {
    GridSettings::default()
}

/// An orthogonal map with [`TILESET`].
pub fn tmx([columns, rows]: [u32; 2], content: &str) -> String {
    let size = format!(r#"width="{columns}" height="{rows}" tilewidth="16" tileheight="16""#);
    format!("<map orientation=\"orthogonal\" {size}>\n{TILESET}\n{content}\n</map>")
}

/// A tile layer, from rows of one digit a tile.
pub fn layer(name: &str, rows: &str) -> String {
    let rows: Vec<_> = rows.split_whitespace().collect();
    let ids: Vec<_> = rows.concat().chars().map(String::from).collect();
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    format!(r#"<layer name="{name}" {size}><data encoding="csv">{}</data></layer>"#, ids.join(","))
}

pub fn collisions(objects: &str) -> String {
    format!(r#"<objectgroup name="Collisions">{objects}</objectgroup>"#)
}

/// Writes the files, and loads the first.
pub fn load(files: &[(&str, &str)], settings: &GridSettings) -> Result<GridLevel, Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    GridLevel::load(folder.path().join(files[0].0), settings)
}

#[track_caller]
pub fn map(text: &str, settings: &GridSettings) -> GridLevel {
    load(&[("map.tmx", text)], settings).unwrap()
}

/// Compares with rows in which `#` is blocked, `.` is open and a digit is an area.
#[track_caller]
pub fn check(level: &GridLevel, expected: &str) {
    assert_eq!(rows(level), expected.split_whitespace().collect::<Vec<_>>());
}

pub fn rows(GridLevel { grid, .. }: &GridLevel) -> Vec<String> {
    let symbol = |cell| match grid.area(cell).unwrap() {
        _ if grid.is_blocked(cell) => '#',
        0 => '.',
        area => char::from_digit(area.into(), 32).unwrap(),
    };
    let [columns, rows] = grid.size_in_cells();
    (0..rows).map(|y| (0..columns).map(|x| symbol([x, y])).collect()).collect()
}

#[track_caller]
pub fn check_error(result: Result<GridLevel, Error>, expected: &str) {
    let message = result.unwrap_err().to_string().replace('\\', "/");
    assert!(message.contains(expected), "{message}");
}
