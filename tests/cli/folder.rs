//! A folder of small maps in which to run the program.

use std::path::{Path, PathBuf};
use std::process::Command;

use image::{Rgba, RgbaImage};
use serde_json::json;

pub const RED: [u8; 4] = [200, 40, 30, 255];
pub const GREEN: [u8; 4] = [30, 160, 60, 255];
pub const BLUE: [u8; 4] = [20, 60, 220, 255];
pub const CLEAR: [u8; 4] = [0; 4];

/// A map of 2 x 1 cells of 8 pixels. Tiles 1 to 3 are red, green and blue. Tile 4 is red and then
/// green, for 100 ms each.
pub fn tmx(layers: &str) -> String {
    format!(
        r##"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8"
        backgroundcolor="#143cdc"><tileset firstgid="1" name="art" tilewidth="8" tileheight="8">
        <image source="art.png"/><tile id="3"><animation><frame tileid="0" duration="100"/>
        <frame tileid="1" duration="100"/></animation></tile></tileset>{layers}</map>"##
    )
}

pub fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer width="2" height="1" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

/// Two empty levels of 8 x 8 pixels, 8 apart: `Cave` is red and `Lake` is blue.
fn ldtk() -> String {
    let level = |name, x, color| {
        json!({ "identifier": name, "iid": name, "worldX": x, "worldY": 0, "pxWid": 8, "pxHei": 8,
            "__bgColor": color, "layerInstances": [] })
    };
    let levels = [level("Cave", -8, "#c8281e"), level("Lake", 8, "#143cdc")];
    let defs = json!({ "tilesets": [], "layers": [], "entities": [] });
    json!({ "jsonVersion": "1.5.3", "worldLayout": "Free", "defs": defs, "levels": levels })
        .to_string()
}

pub struct Folder(pub PathBuf);

impl Folder {
    /// Holds `map.tmx` (red, green), `all.world`, `game.ldtk` and what they use.
    pub fn new() -> Self {
        let name = std::thread::current().name().unwrap().replace("::", "-");
        let folder = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli").join(name));
        std::fs::remove_dir_all(&folder.0).ok();
        std::fs::create_dir_all(&folder.0).unwrap();
        folder.paint([RED, GREEN, BLUE, CLEAR]);
        folder.write("map.tmx", tmx(&layer("name='Ground'", "1,2")));
        folder.write("east.tmx", tmx(&layer("name='Ground'", "3,0")));
        let maps = json!([{ "fileName": "map.tmx", "x": -16, "y": 0 }, { "fileName": "east.tmx", "x": 0, "y": 8 }]);
        folder.write("all.world", json!({ "type": "world", "maps": maps }).to_string());
        folder.write("game.ldtk", ldtk());
        folder
    }

    /// Writes the tile sheet.
    pub fn paint(&self, tiles: [[u8; 4]; 4]) {
        let sheet = RgbaImage::from_fn(32, 8, |x, _| Rgba(tiles[x as usize / 8]));
        sheet.save(self.0.join("art.png")).unwrap();
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.join(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// The program, with no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilestage"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "RUST_LOG"] {
            command.env_remove(name);
        }
        // Mesa complains on stderr without it.
        command.env("XDG_RUNTIME_DIR", &self.0);
        command
    }

    #[track_caller]
    pub fn render(&self, arguments: &str) -> RgbaImage {
        self.picture_from(self.command(&format!("render {arguments}"))).0
    }

    /// Also returns what it said on stderr.
    #[track_caller]
    pub fn picture_from(&self, mut command: Command) -> (RgbaImage, String) {
        let output = command.args(["-o", "out.png"]).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && output.stdout.is_empty(), "{stderr}");
        (image::open(self.0.join("out.png")).unwrap().into_rgba8(), stderr)
    }
}
