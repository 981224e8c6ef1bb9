//! The pages of a booklet, as they would be printed.

use std::sync::Arc;

use resvg::tiny_skia::Pixmap;

use super::document::{Document, Revision};
use super::jobs::pool::Lane;
use super::jobs::{Jobs, Keyed};
use crate::export::{self, Booklet, Format, Options, raster};

/// The pages, or why the pack makes no booklet.
type Pages = Result<Arc<export::booklet::Pages>, String>;

#[derive(Default)]
pub struct Preview {
    /// The settings and the page to show, while the dialog is open.
    pub wanted: Option<(Booklet, usize)>,
    pages: Keyed<(Revision, Booklet), Pages>,
    picture: Keyed<String, Option<Arc<Pixmap>>>,
}

impl Preview {
    /// The pages, or why there are none. `None` while that is worked out.
    pub fn pages(&self) -> Option<&Pages> {
        self.pages.latest()
    }

    pub fn picture(&self) -> Option<&Arc<Pixmap>> {
        self.picture.latest()?.as_ref()
    }

    pub fn update(&mut self, document: &Document, jobs: &Jobs) -> Result<(), String> {
        let key = self
            .wanted
            .map(|(booklet, _)| (document.revision(), booklet));
        self.pages.want(key, |&(_, booklet)| {
            let pack = document.to_publish();
            let options = Options {
                booklet,
                credits: (*pack.credits).clone(),
                ..Options::default()
            };
            let needs = Lane::Background.needing(pack.solving_bytes());
            jobs.start(needs, move |control| {
                let entries = pack.entries();
                if let Err(refusal) = export::check_capacity(&entries, Format::Pdf) {
                    return Ok(Err(refusal.to_string()));
                }
                let pages = export::booklet::pages(&entries, &options, &mut Vec::new(), control)?;
                Ok(Ok(pages.into()))
            })
        })?;
        let pages = self.pages.latest().and_then(|pages| pages.as_ref().ok());
        let svg = pages
            .zip(self.wanted)
            .and_then(|(pages, (_, page))| pages.svgs.get(page).or(pages.svgs.last()));
        self.picture.want(svg.cloned(), |svg| {
            let svg = svg.clone();
            jobs.start(Lane::Foreground, move |_| {
                Ok(raster::draw(&svg, |_| 1.5).ok().map(Arc::new))
            })
        })
    }
}
