//! The caller's own device: its limits, its loss, and the buffers that it is shown.

use std::sync::mpsc;

use droveway::{Collider, FlockSettings};
use droveway_gpu::wgpu_30::{adopt, buffers, wgpu};
use droveway_gpu::{Error, ErrorKind, Gpu, GpuFlock};
use pollster::block_on;
use wgpu::Limits;

use crate::sky::*;

/// With no optional feature.
fn device(required_limits: Limits) -> (wgpu::Device, wgpu::Queue) {
    let adapter = block_on(wgpu::Instance::default().enumerate_adapters(wgpu::Backends::PRIMARY));
    let adapter = adapter.into_iter().find(|it| it.get_info().name == GPU.name()).unwrap();
    block_on(
        adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }),
    )
    .unwrap()
}

fn limited(limits: Limits) -> Result<Gpu, Error> {
    let (device, queue) = device(limits);
    adopt(&device, &queue)
}

#[track_caller]
fn refused<T>(outcome: Result<T, Error>, kind: ErrorKind, cause: &str) {
    let error = outcome.err().expect("it is refused");
    assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?}");
}

#[test]
#[ignore = "needs an adapter"]
fn a_flock_may_fill_each_limit_and_one_more_boid_is_refused() {
    let usual = Limits::default;
    for (limits, most) in [
        (Limits { max_storage_buffer_binding_size: 1 << 18, ..usual() }, 16_384),
        (Limits { max_buffer_size: 300_000, ..usual() }, 18_750),
        (Limits { max_compute_workgroups_per_dimension: 7, ..usual() }, 7 * 7 * 128),
    ] {
        let gpu = limited(limits).unwrap();
        assert_eq!(gpu.max_boids(), most);
        for count in [most / 3, most] {
            check_on(&gpu, &penned(&FlockSettings::birds(), count, 40.0), 2);
        }
        let flock = penned(&FlockSettings::birds(), most + 1, 40.0);
        refused(GpuFlock::new(&gpu, &flock), ErrorKind::TooLarge, &format!("at most {most}"));
    }
}

#[test]
#[ignore = "needs an adapter"]
fn the_least_limits_that_it_takes_are_enough_and_lower_ones_are_named() {
    let least = Limits {
        max_compute_invocations_per_workgroup: 128,
        max_compute_workgroup_size_x: 128,
        max_compute_workgroup_storage_size: 9216,
        max_storage_buffers_per_shader_stage: 8,
        max_uniform_buffers_per_shader_stage: 2,
        max_bindings_per_bind_group: 10,
        max_bind_groups: 1,
        ..Limits::default()
    };
    check_on(&limited(least.clone()).unwrap(), &penned(&FlockSettings::birds(), 500, 12.0), 2);
    let fewer = Limits { max_storage_buffers_per_shader_stage: 7, ..least };
    refused(limited(fewer), ErrorKind::NoAdapter, "`max_storage_buffers_per_shader_stage` is 7");
    refused(limited(Limits::downlevel_webgl2_defaults()), ErrorKind::NoAdapter, "max_compute");
}

#[test]
#[ignore = "needs an adapter"]
fn a_terrain_that_no_buffer_holds_is_refused_and_nothing_is_lost() {
    let gpu = limited(Limits { max_buffer_size: 1 << 18, ..Limits::default() }).unwrap();
    let mut flock = GpuFlock::new(&gpu, &penned(&FlockSettings::birds(), 100, 9.0)).unwrap();
    let id =
        flock.add_obstacle(&Collider::height_field([256, 256], 1.0, vec![0.0; 1 << 16])).unwrap();
    let before = flock.to_flock().unwrap();
    refused(flock.step(DT), ErrorKind::TooLarge, "at most 262144");
    refused(GpuFlock::new(&gpu, &before), ErrorKind::TooLarge, "at most 262144");
    assert_eq!(flock.to_flock().unwrap().state_hash(), before.state_hash());
    flock.remove_obstacle(id).unwrap();
    assert_eq!(follow(&mut flock, 2, DT), 0);
}

#[test]
#[ignore = "needs an adapter"]
fn a_lost_device_is_an_error_from_every_call_and_its_owner_is_still_told() {
    let ((device, queue), (sender, told)) = (device(Limits::default()), mpsc::channel());
    device.set_device_lost_callback(move |reason, _| sender.send(reason).unwrap());
    let (gpu, start) =
        (adopt(&device, &queue).unwrap(), penned(&FlockSettings::birds(), 500, 12.0));
    let mut flock = GpuFlock::new(&gpu, &start).unwrap();
    flock.step(DT).unwrap();
    device.destroy();

    refused(flock.step(DT), ErrorKind::DeviceLost, "was lost");
    refused(flock.set_settings(&FlockSettings::classic()), ErrorKind::DeviceLost, "was lost");
    refused(
        flock.set_settings(&start.settings().clone().with_cohesion(2.0)),
        ErrorKind::DeviceLost,
        "was lost",
    );
    refused(flock.wait(), ErrorKind::DeviceLost, "was lost");
    refused(flock.to_flock(), ErrorKind::DeviceLost, "was lost");
    refused(GpuFlock::new(&gpu, &start), ErrorKind::DeviceLost, "was lost");
    refused(adopt(&device, &queue), ErrorKind::DeviceLost, "was lost");
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    assert_eq!(told.try_recv(), Ok(wgpu::DeviceLostReason::Destroyed));
}

#[test]
#[ignore = "needs an adapter"]
fn a_software_driver_is_taken_only_when_asked_for() {
    if GPU.is_software() {
        refused(Gpu::new(), ErrorKind::NoAdapter, GPU.name());
    } else {
        assert_eq!(Gpu::new().unwrap().name(), GPU.name());
    }
}

#[test]
#[ignore = "needs an adapter"]
fn the_buffers_hold_each_boid_under_its_number_after_every_step() {
    let (device, queue) = device(Limits::default());
    let start = penned(&FlockSettings::birds(), 999, 15.0);
    let mut flock = GpuFlock::new(&adopt(&device, &queue).unwrap(), &start).unwrap();
    let shown = buffers(&flock).unwrap();
    let shown = [shown.positions, shown.velocities, shown.ups].map(Clone::clone);
    let read = |buffer: &wgpu::Buffer| -> Vec<[f32; 4]> {
        let (sender, rows) = mpsc::channel();
        wgpu::util::DownloadBuffer::read_buffer(&device, &queue, &buffer.slice(..), move |bytes| {
            sender.send(bytemuck::cast_slice(&bytes.unwrap()).to_vec()).unwrap();
        });
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        rows.recv().unwrap()
    };
    for _ in 0..3 {
        let [positions, velocities, ups] = shown.each_ref().map(read);
        let boids: Vec<_> = flock.to_flock().unwrap().boids().collect();
        assert_eq!(positions.len(), boids.len());
        for ((position, velocity), up) in positions.iter().zip(velocities).zip(ups) {
            let boid = boids[position[3] as usize];
            assert_eq!(
                [&position[..3], &velocity[..3], &up[..3]],
                [boid.position(), boid.velocity(), boid.up()]
            );
        }
        flock.step(DT).unwrap();
    }
}
