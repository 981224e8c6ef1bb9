//! Who would win a chase with other jumps.

use egui::{Align2, Color32, Rect, Ui, Vec2, vec2};

use crate::base::grid::Cell;
use crate::explain::describe;
use crate::games::chase::RuleSet;
use crate::games::fronts::Chase;
use crate::games::level::changes::JUMPS;
use crate::games::maps::Change;
use crate::games::puzzle::Puzzle;
use crate::picture::{Font, Pen, Surface, colours, figure};
use crate::solver::game::{Side, Value};
use crate::ui::context::Cx;
use crate::ui::widgets;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let is_open = cx.editor.viewer.shows_chart;
    if let Puzzle::Chase(chase) = cx.editor.puzzle()
        && !cx.editor.puzzle().game().is_level()
        && widgets::fold(ui, "Who wins, by jump length", is_open, |ui| {
            jumps(ui, cx, chase)
        })
    {
        cx.act(move |editor| editor.viewer.shows_chart = !is_open);
    }
}

fn jumps(ui: &mut Ui, cx: &mut Cx, chase: &Chase) {
    const LABELS: Vec2 = vec2(40.0, 30.0);
    let pitch = vec2(
        (ui.available_width() - LABELS.x) / f32::from(JUMPS.cols),
        23.0,
    );
    let (_, whole) = ui.allocate_space(LABELS + pitch * vec2(JUMPS.cols.into(), JUMPS.rows.into()));
    let corner = |cell: Cell| whole.min + LABELS + pitch * vec2(cell.col.into(), cell.row.into());
    let place = |cell| Rect::from_min_size(corner(cell), pitch).shrink(1.0);
    let (mut surface, font) = (
        cx.surface(ui.painter()),
        Font::plain(11.0, cx.palette.muted),
    );
    let top = whole.min + vec2(LABELS.x + pitch.x * 4.0, 0.0);
    surface.text(top, Align2::CENTER_TOP, "mouse", font);
    let left = whole.min + vec2(0.0, LABELS.y + pitch.y * 4.0);
    surface.text(left, Align2::LEFT_CENTER, "cat", font);
    for index in 0..JUMPS.rows {
        let text = (index + 1).to_string();
        let top = place(Cell::new(0, index)).center_top() - vec2(0.0, 2.0);
        surface.text(top, Align2::CENTER_BOTTOM, &text, font);
        let left = place(Cell::new(index, 0)).left_center() - vec2(7.0, 0.0);
        surface.text(left, Align2::RIGHT_CENTER, &text, font);
    }

    let game = cx.editor.puzzle().game();
    let map = cx.editor.viewer.chart().filter(|map| map.size() == JUMPS);
    for cell in JUMPS.cells() {
        let (rect, value) = (place(cell), map.and_then(|map| map[cell]));
        let rules = RuleSet {
            cat_jump: cell.row + 1,
            mouse_jump: cell.col + 1,
            ..chase.level.rule_set()
        };
        let rim = if rules == chase.level.rule_set() {
            Pen::new(2.0, cx.palette.text)
        } else {
            Pen::NONE
        };
        let (side, fill, ink) = match value.and_then(Value::winner) {
            Some(Side::First) => (Side::First, colours::of(Side::First).strong, Color32::WHITE),
            winner => (Side::Second, cx.palette.card(winner), cx.palette.text),
        };
        surface.token(side, rect, fill, rim);
        let text = value.map_or(String::new(), |value| figure(game, value, Side::First));
        let font = Font::plain(11.5, ink).fitting(&text, rect.width() - 3.0);
        surface.label(rect.center(), &text, font);

        let verdict = value.map_or("not solved yet".into(), |value| {
            describe::verdict(game, value, Side::First)
        });
        let name = format!(
            "Mouse {}, cat {}: {verdict}",
            rules.mouse_jump, rules.cat_jump
        );
        // The steppers do the same from the keyboard, without 64 stops for Tab.
        let response = widgets::area(ui, rect, cell, egui::Role::Button, &name);
        if response.on_hover_text(name).clicked()
            && let Some(chase) = chase.level.changed(Change::Jumps, cell)
        {
            cx.set_puzzle(chase);
        }
    }
}
