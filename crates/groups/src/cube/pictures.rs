//! Nets: U on top, L F R B in a row, and D below.

use super::{Cube, Face, Size};

/// By face, in the usual scheme with white on top and green in front: for a terminal, and for SVG.
const COLOURS: [(u8, &str); 6] =
    [(231, "#ffffff"), (160, "#d62828"), (34, "#1f9e4b"), (226, "#ffdd00"), (208, "#ff8c1a"), (27, "#2563eb")];

impl Cube {
    /// Rows of stickers, with `None` for the space around the net.
    fn net(&self, size: Size) -> Vec<Vec<Option<Face>>> {
        use Face::{B, D, F, L, R, U};
        let (stickers, n) = (self.stickers(size), size as usize);
        let bands: [&[Option<Face>]; 3] = [&[None, Some(U)], &[Some(L), Some(F), Some(R), Some(B)], &[None, Some(D)]];
        let sticker = |row: usize, column: usize| {
            bands[row / n][column / n].map(|face| stickers[(face as usize * n + row % n) * n + column % n])
        };
        (0..3 * n).map(|row| (0..bands[row / n].len() * n).map(|column| sticker(row, column)).collect()).collect()
    }

    /// Each sticker is the letter of the face where it belongs.
    pub fn net_text(&self, size: Size, is_coloured: bool) -> String {
        let sticker = |sticker: &Option<Face>| match sticker {
            Some(face) if is_coloured => {
                format!("\x1b[38;5;16;48;5;{}m{} \x1b[0m", COLOURS[*face as usize].0, face.letter())
            }
            _ => format!("{} ", sticker.map_or(' ', Face::letter)),
        };
        let line = |row: &Vec<Option<Face>>| {
            let faces: Vec<String> = row.chunks(size as usize).map(|face| face.iter().map(sticker).collect()).collect();
            faces.join(" ").trim_end().to_owned() + "\n"
        };
        self.net(size).iter().map(line).collect()
    }

    pub fn net_svg(&self, size: Size) -> String {
        let offset = |index: usize| 4 + 30 * index + 6 * (index / size as usize);
        let (width, height) = (offset(4 * size as usize) - 2, offset(3 * size as usize) - 2);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" role=\"img\" font-size=\"12\" \
             font-family=\"sans-serif\" text-anchor=\"middle\"><title>The net of a cube</title>\n"
        );
        for (row, stickers) in self.net(size).into_iter().enumerate() {
            for (column, face) in stickers.into_iter().enumerate().filter_map(|(column, face)| Some((column, face?))) {
                let (x, y, colour) = (offset(column), offset(row), COLOURS[face as usize].1);
                svg += &format!(
                    "<rect x=\"{x}\" y=\"{y}\" width=\"30\" height=\"30\" rx=\"3\" fill=\"{colour}\" stroke=\"#222\"/>"
                );
                svg += &format!("<text x=\"{}\" y=\"{}\">{}</text>\n", x + 15, y + 19, face.letter());
            }
        }
        svg + "</svg>\n"
    }
}
