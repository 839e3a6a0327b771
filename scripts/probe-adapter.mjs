// Exits with 0 if Dawn finds an adapter. It is a process of its own because the Vulkan loader reads
// its environment only once.
import { create } from 'webgpu';

const gpu = create([]);
const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
process.exit(adapter ? 0 : 1);
