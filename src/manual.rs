//! Runs the examples of the README and the manual as doctests.

macro_rules! pages {
    ($($(#[$cfg:meta])* $name:ident: $path:literal,)*) => {$(
        $(#[$cfg])*
        #[doc = include_str!(concat!("../", $path))]
        mod $name {}
    )*};
}

pages! {
    #[cfg(all(feature = "images", feature = "window"))]
    readme: "README.md",
    animation: "docs/animation.md",
    #[cfg(feature = "atlas")]
    atlases: "docs/atlases.md",
    #[cfg(all(feature = "text", feature = "window"))]
    debugging: "docs/debugging.md",
    #[cfg(feature = "window")]
    drawing: "docs/drawing.md",
    effects: "docs/effects.md",
    embedding: "docs/embedding.md",
    images: "docs/images.md",
    #[cfg(feature = "ldtk")]
    ldtk: "docs/ldtk.md",
    #[cfg(feature = "tiled")]
    limits: "docs/limits.md",
    materials: "docs/materials.md",
    lighting: "docs/lighting.md",
    meshes: "docs/meshes.md",
    retention: "docs/retention.md",
    scenes: "docs/scenes.md",
    shapes: "docs/shapes.md",
    snapping: "docs/snapping.md",
    sorting: "docs/sorting.md",
    sprites: "docs/sprites.md",
    #[cfg(feature = "bmfont")]
    text: "docs/text.md",
    #[cfg(feature = "tiled")]
    tiled: "docs/tiled.md",
    tilemaps: "docs/tilemaps.md",
    #[cfg(feature = "text")]
    ui: "docs/ui.md",
    #[cfg(feature = "text")]
    views: "docs/views.md",
    #[cfg(all(feature = "tiled", feature = "window"))]
    web: "docs/web.md",
}
