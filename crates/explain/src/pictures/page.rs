//! A page that steps through an argument beside its picture.
//!
//! It has no script. Each step is a radio button, so the arrow keys move between them. The chosen one sets the style
//! variable `--now`, from 1, and shows the element `#o` with that number; all else in the picture knows when it shows.

use ponens_proof::render::escape_markup;
use std::fmt::Write;

/// Both are HTML.
pub struct PageStep {
    pub words: String,
    pub parts: String,
}

pub struct Page<'a> {
    /// These three are plain text.
    pub title: &'a str,
    pub opening: &'a [String],
    pub closing: &'a [String],
    pub steps: Vec<PageStep>,
    /// An `svg` element, and the rules of its classes.
    pub picture: &'a str,
    pub style: &'a str,
}

impl Page<'_> {
    pub fn html(&self) -> String {
        let (mut list, mut rules) = (String::new(), String::new());
        for (number, PageStep { words, parts }) in (1..).zip(&self.steps) {
            let state = if number == 1 { " checked autofocus" } else { "" };
            _ = writeln!(
                list,
                "<li><label><input type=\"radio\" name=\"step\" id=\"s{number}\"{state}> {words}</label>{parts}"
            );
            _ = writeln!(rules, "body:has(#s{number}:checked){{--now:{number};#o{number}{{display:inline}}}}");
        }
        let lines = |lines: &[String]| {
            lines.iter().map(|line| format!("<div>{}</div>\n", escape_markup(line))).collect::<String>()
        };
        let (title, opening, closing) = (escape_markup(self.title), lines(self.opening), lines(self.closing));
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}</title>\n<style>\n{}{}{rules}</style>\n{}<main><h1>{title}</h1>\n{opening}\
             <p>Use the arrow keys to move through the steps.</p><ol>\n{list}</ol>\n{closing}</main>\n",
            include_str!("page.css"),
            self.style,
            self.picture
        )
    }
}
