// From the repository's root, after a build: npx vite examples/three-points
import { contextFromThree } from '@gridlaunch/launch-core/three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { PerspectiveCamera, Scene, WebGPURenderer } from 'three/webgpu';
import { makeCloud } from './cloud.js';
import { depthSorter } from './depth-sort.js';

async function start() {
  const renderer = new WebGPURenderer({ alpha: false });
  const gpu = await contextFromThree(renderer);

  const points = makeCloud(1_000_000);
  const scene = new Scene().add(points);
  const camera = new PerspectiveCamera(45);
  camera.position.set(3, 2, 10);
  const sortByDepth = await depthSorter(gpu, points, camera);

  function resize() {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  }
  resize();
  addEventListener('resize', resize);
  const controls = new OrbitControls(camera, document.body.appendChild(renderer.domElement));
  controls.autoRotate = true;

  const sorts = document.querySelector('input');
  renderer.setAnimationLoop(() => {
    controls.update();
    if (sorts.checked) sortByDepth();
    renderer.render(scene, camera);
  });
}

start().catch((error) => {
  document.querySelector('label').textContent = error.message;
  throw error;
});
