// The physics. Lengths are in diameters of a particle, which is also the side of a cell, and times are in steps.
import { append, defineKernel, deviceFn, f32, input, struct, u32, vec, wgsl } from '@gridlaunch/launch-core';

export const [WIDTH, HEIGHT] = [256, 128];
export const [GRAVITY, STIFFNESS, DAMPING] = [0.0015, 0.25, 0.4];
/** The nozzle is a row of holes, which take turns. */
export const [HOLES, HOLE_SPACING, SPEED] = [16, 1.2, 0.35];

const vec2f = vec(f32, 2);
export const Particle = struct({ id: u32, life: u32, position: vec2f, velocity: vec2f });
export const Nozzle = struct({ position: vec2f, direction: vec2f, firstId: u32, perStep: u32, life: u32 });

const WORLD = wgsl.raw(`
  const GRID = vec2(${WIDTH}, ${HEIGHT});
  fn placeOf(position: vec2f) -> vec2i { return clamp(vec2i(floor(position)), vec2(0), GRID - 1); }
  fn cellAt(column: i32, row: i32) -> u32 { return u32(row * GRID.x + column); }`);

export const cellOf = deviceFn({
  params: { x: Particle },
  returns: u32,
  code: wgsl`${WORLD} let place = placeOf(x.position); return cellAt(place.x, place.y);`,
});

/** Moves each particle, and pushes it to `next` unless it dies. So the list is compact without a further pass. */
export const advance = defineKernel({
  name: 'advance',
  params: {
    count: u32,
    id: input(u32),
    life: input(u32),
    position: input(vec2f),
    velocity: input(vec2f),
    cellStarts: input(u32),
    next: append(Particle),
  },
  code: wgsl`
    ${WORLD}

    // A spring that acts while two things overlap, and resists their approach.
    fn contact(overlap: f32, normal: vec2f, relativeVelocity: vec2f) -> vec2f {
      return max(overlap, 0) * (${f32(STIFFNESS)} - ${f32(DAMPING)} * dot(relativeVelocity, normal)) * normal;
    }

    fn main(t: Thread) {
      if (t.index >= count || life[t.index] <= 1) { return; }
      let p = position[t.index];
      let v = velocity[t.index];
      var force = vec2(0, -${f32(GRAVITY)});
      force += contact(0.5 - p.y, vec2(0, 1), v);
      force += contact(0.5 - p.x, vec2(1, 0), v) + contact(p.x + 0.5 - f32(GRID.x), vec2(-1, 0), v);

      // The particles are sorted by cell, so those of three cells in a row are one range.
      let low = placeOf(p - 1);
      let high = placeOf(p + 1);
      for (var row = low.y; row <= high.y; row++) {
        let end = cellStarts[cellAt(high.x, row) + 1];
        for (var other = cellStarts[cellAt(low.x, row)]; other < end; other++) {
          let apart = p - position[other];
          let gap = length(apart);
          if (gap > 0) { force += contact(1 - gap, apart / gap, v - velocity[other]); }
        }
      }
      push(next, ${Particle}(id[t.index], life[t.index] - 1, p + v + force, v + force));
    }`,
});

export const emit = defineKernel({
  name: 'emit',
  params: { nozzle: Nozzle, step: u32, next: append(Particle) },
  code: wgsl`
    fn main(t: Thread) {
      // A push to a full list would fail the frame, so the nozzle waits for room.
      if (t.index >= min(nozzle.perStep, capacityOf(next) - countOf(next))) { return; }
      let id = nozzle.firstId + step * nozzle.perStep + t.index;
      let across = vec2(nozzle.direction.y, -nozzle.direction.x) * ${f32(HOLE_SPACING)};
      let position = nozzle.position + across * (f32(id % ${u32(HOLES)}) - ${f32((HOLES - 1) / 2)});
      push(next, ${Particle}(id, nozzle.life, position, nozzle.direction * ${f32(SPEED)}));
    }`,
});
