// Large writes under Node. Dawn's `writeBuffer` copies into small buffers of its own, each of which needs a submission.
// A copy into larger buffers that are kept mapped takes two thirds of that time. Browsers copy twice either way.
import { guarded } from '../memory/guarded.ts';
import { COPY_SRC, MAP_WRITE } from '../util/usage-flags.ts';
import type { Device, MappedWriter } from './device.ts';

const PIECE_BYTES = 8 << 20;
const MAX_PIECES = 8;

export function mappedWriter({ native, pool }: Device): MappedWriter {
  let writes = 0;
  return (target, offset, bytes) => {
    // Making the buffers costs more than one write gains, so a program that uploads once gets none.
    if (bytes.length < PIECE_BYTES || PIECE_BYTES > pool.maxBlockSize || writes++ === 0) return 0;
    let written = 0;
    for (let piece = 0; piece < Math.min(MAX_PIECES, Math.floor(bytes.length / PIECE_BYTES)); piece++) {
      const { buffer } = pool.shared(`write${piece}:`, PIECE_BYTES, MAP_WRITE | COPY_SRC);
      if (buffer.mapState === 'mapped') {
        new Uint8Array(buffer.getMappedRange()).set(bytes.subarray(written, written + PIECE_BYTES));
        buffer.unmap();
        const encoder = native.createCommandEncoder();
        encoder.copyBufferToBuffer(buffer, 0, target, offset + written, PIECE_BYTES);
        native.queue.submit([encoder.finish()]);
        written += PIECE_BYTES;
      }
      if (buffer.mapState === 'unmapped') mapForLater(native, buffer);
    }
    return written;
  };
}

/** If the buffer could not be made, or is freed meanwhile, writes go on without it. */
function mapForLater(device: GPUDevice, buffer: GPUBuffer): void {
  guarded(device, () => void buffer.mapAsync(MAP_WRITE).catch(() => {}));
}
