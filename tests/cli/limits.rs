//! A file that asks for too much is refused with a message, in a process that has only 2 GiB.

use std::process::Command;

use crate::folder::Folder;

#[test]
fn oversized_maps_are_refused_under_a_memory_cap() {
    let folder = Folder::new();
    for (files, cause) in crate::oversized::maps() {
        files.iter().for_each(|(name, content)| folder.write(name, content));
        let capped = "ulimit -v 2097152 && exec \"$0\" render \"$1\" --text -o out.png";
        let arguments = ["-c", capped, env!("CARGO_BIN_EXE_tilestage"), files[0].0];
        let output = Command::new("sh").args(arguments).current_dir(&folder.0).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && stderr.contains(cause),
            "{cause}: {stderr:.400}"
        );
        assert!(stderr.len() < 400, "{stderr:.400}");
    }
    std::fs::remove_dir_all(&folder.0).unwrap();
}
