// From the repository's root, after a build: npx vite examples/splats
// Add ?splats=1000000 to the address for a generated scene of another size.
import { contextFromThree } from '@gridlaunch/launch-core/three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { LinearSRGBColorSpace, PerspectiveCamera, Scene, Vector3, WebGPURenderer } from 'three/webgpu';
import { splatSorter } from './cull-and-sort.js';
import { readSplats } from './files.js';
import { generateSplats } from './generated.js';
import { splatMesh } from './mesh.js';

function say(id, text) {
  document.getElementById(id).textContent = text;
}
const report = (error) => say('problem', error.message);

/** The middle of the splats, and how far most are from it. Medians ignore the far background that captured scenes have. */
function extentOf({ count, spheres }) {
  const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];
  const some = Array.from({ length: 999 }, (_, at) =>
    new Vector3().fromArray(spheres, 4 * Math.floor((at * count) / 999)),
  );
  const middle = new Vector3(...['x', 'y', 'z'].map((axis) => median(some.map((point) => point[axis]))));
  return { middle, radius: median(some.map((point) => point.distanceTo(middle))) || spheres[3] || 1 };
}

/** Gives a function that takes each frame's time in gridlaunch, and shows means twice a second. */
function frameTimer() {
  let [since, frames, spent] = [performance.now(), 0, 0];
  return (milliseconds) => {
    const elapsed = performance.now() - since;
    [frames, spent] = [frames + 1, spent + milliseconds];
    if (elapsed < 500) return;
    say(
      'times',
      `${(elapsed / frames).toFixed(1)} ms a frame, with ${(spent / frames).toFixed(2)} ms on the host to cull and sort`,
    );
    [since, frames, spent] = [since + elapsed, 0, 0];
  };
}

async function start() {
  const renderer = new WebGPURenderer({ alpha: false });
  // Splats are trained to be blended as their colours stand.
  renderer.outputColorSpace = LinearSRGBColorSpace;
  const gpu = await contextFromThree(renderer, { onError: report });
  const [scene, camera] = [new Scene(), new PerspectiveCamera(45)];
  const controls = new OrbitControls(camera, document.body.appendChild(renderer.domElement));
  controls.autoRotate = true;

  let shown;
  async function show(name, splats, isUpsideDown) {
    const most = Math.floor(gpu.device.limits.maxStorageBufferBindingSize / 16);
    if (splats.count > most) throw new Error(`${name} has ${splats.count} splats, and this device can draw ${most}.`);
    const mesh = splatMesh(splats);
    const sorter = await splatSorter(gpu, mesh, camera);
    shown?.sorter.dispose();
    shown?.mesh.removeFromParent().dispose();
    shown = { mesh, sorter };
    scene.add(mesh.rotateX(isUpsideDown ? Math.PI : 0));

    const { middle, radius } = extentOf(splats);
    controls.target.copy(mesh.localToWorld(middle));
    camera.position.set(1, 0.6, 4).multiplyScalar(radius).add(controls.target);
    Object.assign(camera, { near: radius / 100, far: radius * 1000 }).updateProjectionMatrix();
    say('scene', `${name}: ${splats.count.toLocaleString('en')} splats`);
    say('problem', '');
  }
  // Captured scenes have their y axis pointing down.
  const open = (file) =>
    file &&
    readSplats(file)
      .then((splats) => show(file.name, splats, true))
      .catch(report);
  document.querySelector('input').addEventListener('change', ({ target }) => open(target.files[0]));
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });

  function resize() {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  }
  resize();
  addEventListener('resize', resize);

  const wanted = Math.floor(Number(new URLSearchParams(location.search).get('splats')));
  await show('A generated knot', generateSplats(wanted > 0 ? wanted : 300_000), false);
  const noteFrame = frameTimer();
  renderer.setAnimationLoop(() => {
    controls.update();
    const before = performance.now();
    shown.sorter.update();
    noteFrame(performance.now() - before);
    renderer.render(scene, camera);
  });
}

start().catch(report);
