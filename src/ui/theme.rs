//! The window's fonts, and its colours by role. The board's own are in `picture::colours`.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, Style,
    TextStyle, Theme, Ui, vec2,
};

use crate::picture::colours::{Margin, rgb};
use crate::picture::{FONT_BOLD, FONT_MEDIUM};
use crate::solver::game::Side;

pub struct Palette {
    /// Behind the board.
    pub backdrop: Color32,
    pub panel: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub chosen: Color32,
    pub divider: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub target: Color32,
    pub warning: Color32,
    /// For each side: its text, and the card behind that text.
    sides: [(Color32, Color32); 2],
}

const DARK: Palette = Palette {
    backdrop: rgb(0x12151b),
    panel: rgb(0x1a1e27),
    control: rgb(0x252a35),
    hovered: rgb(0x323948),
    chosen: rgb(0x434c60),
    divider: rgb(0x2f3543),
    text: rgb(0xe9ecf2),
    muted: rgb(0x9da6b8),
    target: rgb(0xffe27a),
    warning: rgb(0xff9c9c),
    sides: [
        (rgb(0x86bcff), rgb(0x1e3558)),
        (rgb(0xffb066), rgb(0x4a2c14)),
    ],
};

const LIGHT: Palette = Palette {
    backdrop: rgb(0xe9ebf0),
    panel: rgb(0xfafbfc),
    control: rgb(0xdfe3ea),
    hovered: rgb(0xd0d6e0),
    chosen: rgb(0xffffff),
    divider: rgb(0xd5d9e1),
    text: rgb(0x1c2230),
    muted: rgb(0x535c6e),
    target: rgb(0x7a5c00),
    warning: rgb(0xb3261e),
    sides: [
        (rgb(0x1556a8), rgb(0xd6e7fc)),
        (rgb(0x943f04), rgb(0xfce6cc)),
    ],
};

impl Palette {
    /// The colour of text about a winner, if there is one.
    pub fn ink(&self, winner: Option<Side>) -> Color32 {
        winner.map_or(self.muted, |side| self.sides[side as usize].0)
    }

    pub fn card(&self, winner: Option<Side>) -> Color32 {
        winner.map_or(self.control, |side| self.sides[side as usize].1)
    }

    pub fn accent(&self) -> Color32 {
        self.ink(Some(Side::First))
    }

    pub fn margin(&self) -> Margin {
        Margin {
            text: self.text,
            muted: self.muted,
            well: self.control,
            target: self.target,
        }
    }
}

impl Palette {
    pub fn of(visuals: &egui::Visuals) -> &'static Self {
        if visuals.dark_mode { &DARK } else { &LIGHT }
    }
}

pub fn palette(ui: &Ui) -> &'static Palette {
    Palette::of(ui.visuals())
}

pub fn plain(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts
        .families
        .get(&FontFamily::Proportional)
        .cloned()
        .unwrap_or_default();
    for (name, bytes, font) in [
        ("Inter", FONT_MEDIUM, plain(1.0)),
        ("Inter Bold", FONT_BOLD, bold(1.0)),
    ] {
        fonts
            .font_data
            .insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts
            .families
            .insert(font.family, [&[name.into()], &fallbacks[..]].concat());
    }
    ctx.set_fonts(fonts);
    ctx.style_mut_of(Theme::Dark, |style| apply_palette(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| apply_palette(style, &LIGHT));
}

fn apply_palette(style: &mut Style, palette: &Palette) {
    let sizes = [
        (TextStyle::Body, plain(14.0)),
        (TextStyle::Button, plain(14.0)),
        (TextStyle::Small, plain(12.0)),
    ];
    style
        .text_styles
        .extend(sizes.into_iter().chain([(TextStyle::Heading, bold(18.0))]));
    style.spacing.item_spacing = vec2(6.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 5.0);
    style.spacing.interact_size = vec2(28.0, 28.0);
    style.interaction.selectable_labels = false;
    // A bar that shows only under the pointer leaves no sign that there is more.
    style.spacing.scroll = egui::style::ScrollStyle {
        bar_width: 6.0,
        bar_inner_margin: 3.0,
        ..egui::style::ScrollStyle::solid()
    };

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (palette.panel, palette.panel);
    visuals.window_stroke = Stroke::new(1.0, palette.hovered);
    visuals.text_edit_bg_color = Some(palette.backdrop);
    visuals.extreme_bg_color = palette.control;
    visuals.weak_text_color = Some(palette.muted);
    visuals.selection.bg_fill = palette
        .card(Some(Side::First))
        .lerp_to_gamma(palette.accent(), 0.3);
    visuals.selection.stroke = Stroke::new(1.5, palette.text);
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (
            &mut widgets.noninteractive,
            palette.control,
            Stroke::new(1.0, palette.divider),
        ),
        (&mut widgets.inactive, palette.control, Stroke::NONE),
        (&mut widgets.hovered, palette.hovered, Stroke::NONE),
        (&mut widgets.open, palette.hovered, Stroke::NONE),
        (
            &mut widgets.active,
            palette.hovered,
            Stroke::new(1.5, palette.accent()),
        ),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, edge);
        (
            widget.fg_stroke.color,
            widget.corner_radius,
            widget.expansion,
        ) = (palette.text, CornerRadius::same(6), 0.0);
    }
    // The box of a tick and the rail of a slider have no text to make them stand out.
    widgets.inactive.bg_fill = palette.hovered.lerp_to_gamma(palette.muted, 0.25);
    widgets.hovered.bg_fill = palette.hovered.lerp_to_gamma(palette.muted, 0.45);
    style.spacing.icon_width = 16.0;
}
