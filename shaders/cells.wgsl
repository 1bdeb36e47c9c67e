// A record that is in several cells is drawn once for each, and cut to it. Every copy of every record
// must give a pixel to the same cell, so the borders depend only on the list.

struct CellCut {
    // From pixels to cells; then what is added, and the cell that this copy is drawn for.
    to_cell: vec4f,
    cell: vec4f,
    // Whether the cell is a rectangle of whole pixels, and that rectangle.
    aligned: bool,
    rect: vec4f,
}

fn cell_cut(footer: vec4u) -> CellCut {
    let space = load_space(footer.z);
    let size = bitcast<f32>(footer.w);
    let cell = vec2f(bitcast<vec2i>(footer.xy));
    let to_cells = invert(px_from_row(space)) * (1.0 / size);
    if is_aligned(to_cells) {
        let a = rnd(local_px(space, cell * size) + space.exact);
        let b = rnd(local_px(space, (cell + 1.0) * size) + space.exact);
        let scale = 1.0 / max(abs(b - a), vec2f(1e-9));
        return CellCut(vec4f(scale.x, 0.0, 0.0, scale.y), vec4f(-min(a, b) * scale, 0.0, 0.0), true, vec4f(min(a, b), max(a, b)));
    }
    // Counted from a cell near the camera, for precision.
    let near = round(to_cells * (view.focus - local_px(space, vec2f()) - space.exact));
    let shift = -(to_cells * (local_px(space, near * size) + space.exact));
    return CellCut(vec4f(to_cells[0], to_cells[1]), vec4f(shift, cell - near), false, vec4f());
}

fn is_outside_cell(to_cell: vec4f, cell: vec4f, px: vec2f) -> bool {
    return any(floor(as_matrix(to_cell) * px + cell.xy) != cell.zw);
}
