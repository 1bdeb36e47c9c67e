//! Files as people save them, and where they may be read from.

use std::fs;
use std::path::{Path, PathBuf};

use tilestage::formats::ConfinedReader;
use tilestage::formats::tiled::Map;

use crate::model::{JSON, XML};
use crate::{load, tmx};

fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(folder.join("inside")).unwrap();
    folder
}

#[test]
fn the_way_a_file_was_saved_does_not_matter() {
    let clean = format!("{:?}", load(XML).unwrap());
    let doctype = "<!DOCTYPE map SYSTEM \"map.dtd\">\n<map ";
    let variants = [
        format!("\u{feff}{XML}"),
        format!("\u{feff}{JSON}"),
        format!("\n {JSON}\n\n"),
        XML.replace('\n', "\r\n"),
        JSON.replace('\n', "\r\n"),
        XML.replace("<map ", doctype),
        XML.replace("<map ", "<map xmlns='urn:example:tiled' "),
        XML.replace("><", "><!-- a --><")
            .replace(">\n <", "><!-- b --><")
            .replace("line two", "line <!-- c -->two"),
        XML.replace(">\n  <", "><novel a='1'><layer/></novel><").replace(" id=", " novel='x' id="),
        JSON.replace(r#""id":"#, r#""novel": [1, {"data": null}, -2.5], "id":"#),
        XML.replace("art/", "art\\"),
        JSON.replace("art/", ".\\\\art\\\\"),
        JSON.replace(r#""width": 3,"#, r#""width": 3.0,"#),
    ];
    for (index, text) in variants.iter().enumerate() {
        assert!(text != XML && text != JSON, "variant {index} changes nothing");
        assert_eq!(format!("{:?}", load(text).unwrap()), clean, "variant {index}");
    }
}

#[test]
fn any_extension_in_any_folder_loads() {
    let folder = scratch("tiled-names").join("Höhle 地図");
    fs::create_dir(&folder).unwrap();
    for (name, text) in [("A.TMX", XML), ("b.xml", XML), ("c.json", JSON), ("d.tmx", JSON)] {
        fs::write(folder.join(name), text).unwrap();
        assert_eq!(Map::load(folder.join(name)).unwrap().class, "Level");
    }
}

#[test]
fn a_confined_reader_stays_in_its_folder() {
    let folder = scratch("tiled-confined");
    for file in ["outside.tsx", "inside/own.tsx"] {
        fs::write(folder.join(file), "<tileset name='found'/>").unwrap();
    }
    let reader = ConfinedReader::new(folder.join("inside")).unwrap();
    let with = |source: &str| {
        let map = tmx(&format!("<tileset firstgid='1' source='{source}'/>"));
        fs::write(folder.join("inside/map.tmx"), map).unwrap();
        Map::load_with(&reader, "map.tmx")
    };
    assert_eq!(with("own.tsx").unwrap().tilesets[0].name, "found");
    let absolute = folder.join("outside.tsx");
    let mut escapes = vec!["../outside.tsx", "..\\absent.tsx", absolute.to_str().unwrap()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, folder.join("inside/link.tsx")).unwrap();
        std::os::unix::fs::symlink(&folder, folder.join("inside/up")).unwrap();
        std::os::unix::fs::symlink("../absent.tsx", folder.join("inside/dead.tsx")).unwrap();
        // What is missing outside gets the same answer as what is there.
        escapes.extend(["link.tsx", "up/outside.tsx", "up/absent.tsx", "dead.tsx"]);
        std::os::unix::fs::symlink("own.tsx", folder.join("inside/alias.tsx")).unwrap();
        assert_eq!(with("alias.tsx").unwrap().tilesets[0].name, "found");
    }
    for source in escapes {
        let message = with(source).unwrap_err().to_string();
        assert!(message.ends_with("it is outside the allowed folder"), "{message}");
    }
}

#[test]
fn folders_and_huge_files_are_not_read() {
    let folder = scratch("tiled-huge");
    let huge = folder.join("huge.tmx");
    fs::File::create(&huge).unwrap().set_len((512 << 20) + 1).unwrap();
    let message = |path| Map::load(path).unwrap_err().to_string();
    assert!(message(&huge).ends_with("over the limit of 512 MiB"));
    assert!(message(&folder).ends_with("not a regular file"));
    fs::remove_file(&huge).unwrap();
}
