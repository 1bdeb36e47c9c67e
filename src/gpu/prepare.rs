//! The steps of preparing a frame: recording, uploading, and turning the plan into commands.

use glam::vec2;

use super::canvas::Canvas;
use super::materials::Materials;
use super::replay::Replayer;
use super::scene_data::{SceneData, scene_group};
use super::textures::Textures;
use super::uniform::ViewUniform;
use super::{Alpha, External, Renderer, Target};
use crate::assets::Store;
use crate::record::{Destination, Output};
use crate::{Assets, Color, Result, Scene, View};

impl Renderer {
    pub(super) fn prepare_commands(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &mut Scene,
        target: Target,
        views: &[View],
        clear: Option<Color>,
    ) -> Result<()> {
        let (assets, linear) = (scene.assets().clone(), target.blends_linear());
        let data = self.scenes.entry(scene.owner()).or_insert_with(|| SceneData::new(scene));
        let output = Output {
            samples: target.samples,
            pixels: target.picture_kind(),
            max_side: self.max_side,
            has_depth: target.depth.is_some(),
            clear,
        };
        let store = data.recorder.record_and_lock(scene, &assets, views, output)?;
        self.make_render_images(&assets, &store, target, views)?;
        let data = self.scenes.get_mut(&scene.owner()).expect("made above");

        let textures = match self.textures.entry((store.owner, linear)) {
            std::collections::hash_map::Entry::Occupied(entry) => entry.into_mut(),
            entry => entry.or_insert(Textures::new(
                &self.gpu,
                &self.pipelines,
                assets.downgrade(),
                &store,
                linear,
            )?),
        };
        textures.sync(&self.gpu, &self.pipelines, &store)?;
        // Made now, or the first scattered edit would stall a frame.
        self.pipelines
            .get(super::shaders::Shader::Scatter, Target::new(super::pipelines::DATA_FORMAT))?;
        let materials =
            self.materials.entry(store.owner).or_insert_with(|| Materials::new(assets.downgrade()));
        let has_uniforms = materials.sync(&self.gpu, &store, &mut self.staging, encoder);
        if has_uniforms
            || data.recorder.heap().has_changes()
            || data.recorder.stats.pictures_drawn > 0
        {
            data.rely_on(encoder);
        }
        data.sync_pages(&self.gpu, &self.pipelines, target)?;
        textures.written += data.make_room(&self.gpu, &self.pipelines, encoder)?;
        let (heap, (texture, _)) = (data.recorder.heap(), data.heap.as_ref().expect("made above"));
        if heap.has_changes() {
            heap.take_changes(&mut self.scatter.changes);
            self.scatter.upload(
                &self.gpu,
                &mut self.pipelines,
                encoder,
                &mut self.staging,
                texture,
                heap.texels(),
            )?;
        }
        let atlas_size = vec2(textures.atlas.width() as f32, textures.atlas.height() as f32);
        let (plan, stride) = (&data.recorder.plan, self.view_stride as usize);
        self.picture_views.clear();
        for (index, pass) in plan.passes.iter().enumerate() {
            let ((view, moved), soft_edges) =
                (plan.placed_view(pass), assets.preset().smooth_edges);
            let uniform = ViewUniform {
                deferred_clip: data.recorder.deferred_clip(pass),
                lights: data.recorder.lights_of(&view),
                nudge: pass.nudge.as_vec2(),
                to_target: (pass.to_target - moved).as_vec2(),
                ..ViewUniform::new(&view, scene.time(), atlas_size, linear, soft_edges)
            };
            let bytes = bytemuck::bytes_of(&uniform);
            if let Destination::Sheet(_) = pass.destination {
                self.picture_views.resize(index * stride, 0);
                self.picture_views.extend_from_slice(bytes);
            } else {
                self.staging.write_buffer(
                    encoder,
                    &self.views,
                    (pass.index * stride) as u64,
                    bytes,
                );
            }
        }
        self.effects.views.fill(&self.gpu, encoder, &mut self.staging, &self.picture_views);

        let group = &mut data.groups[usize::from(linear)];
        group.take_if(|(_, version)| *version != textures.version);
        let (group, _) = group.get_or_insert_with(|| {
            (
                scene_group(&self.gpu, &self.pipelines, &self.views, texture, textures),
                textures.version,
            )
        });
        if std::mem::take(&mut data.recorder.freed_lists) || data.recorder.stats.recordings > 0 {
            data.bundles.sweep(&data.recorder);
        }
        let sources = self.effects.views.buffer.clone().map(|views| (group.clone(), views));
        data.picture_group.take_if(|old| Some(&old.1) != sources.as_ref());
        if let Some(sources) = sources.filter(|_| data.picture_group.is_none()) {
            let group = scene_group(&self.gpu, &self.pipelines, &sources.1, texture, textures);
            data.picture_group = Some((group, sources));
        }
        self.commands.scene =
            [Some(group.clone()), data.picture_group.as_ref().map(|it| it.0.clone())];
        self.pipelines.triangles.sync(data.recorder.take_topologies());
        self.commands.clear(views.len());
        self.crowds.begin_frame();
        let mut replayer = Replayer {
            gpu: &self.gpu,
            pipelines: &mut self.pipelines,
            textures,
            materials,
            store: &store,
            externals: &self.externals,
            crowds: &mut self.crowds,
            effects: &mut self.effects,
            pages: &data.pages,
            scene: group,
            target,
            lens: Default::default(),
            view_stride: self.view_stride,
            texture_version: store.log.end() + store.materials.rebinds + self.bindings_changed,
        };
        replayer.run(encoder, &mut data.recorder, &mut data.bundles, &mut self.commands)?;
        self.commands.instances = self.effects.upload(&self.gpu, encoder, &mut self.staging);
        Ok(())
    }

    /// Makes the textures of the images that views draw to.
    fn make_render_images(
        &mut self,
        assets: &Assets,
        store: &Store,
        target: Target,
        views: &[View],
    ) -> Result<()> {
        let (between, linear) = (target.for_pictures(), target.blends_linear());
        for image in views.iter().filter_map(|view| view.image) {
            let is_ready = |external: &External| {
                external.is_drawn && external.view.texture().format() == between.format
            };
            if !self.externals.get(&image.id).is_some_and(is_ready) {
                let Canvas { view, group } = Canvas::new(
                    &self.gpu,
                    &self.pipelines,
                    store.image(image)?.size(),
                    between.format,
                )?;
                let (assets, alpha) = (assets.downgrade(), Alpha::Premultiplied);
                self.externals.insert(
                    image.id,
                    External { assets, group, linear, alpha, view, is_drawn: true },
                );
                self.bindings_changed += 1;
            }
        }
        Ok(())
    }
}
