// Tells an author what the device's compiler found wrong, and where. Only users' code and foreign shaders carry this.
import { type PipelineSource, SYNTAX_FIX } from '../device/pipeline.ts';
import { GridlaunchError, summary } from '../errors/error.ts';
import type { MappedText } from '../wgsl/mapped-text.ts';
import { LINE_BREAK, locate, type Origin } from '../wgsl/source.ts';

/**
 * Gives the useful part of a compiler's message. For a type error, wgpu's first line says only that a function is
 * invalid, and its last note says why.
 */
function problemIn(error: GPUCompilationMessage): string {
  const note = [...error.message.matchAll(/^ += (.*)/gm)].at(-1)?.[1];
  // The prefixes that keep device functions apart are removed, since the author never wrote them.
  return (note ? `${summary(error)} ${summary(note)}` : summary(error)).replace(/\bgl_(fn\d+|own)_/g, '');
}

function originOf(text: MappedText, { lineNum, linePos }: GPUCompilationMessage): Origin | undefined {
  if (!lineNum) return undefined;
  const before = text.toString().split(LINE_BREAK, lineNum - 1);
  return text.originAt(before.reduce((offset, line) => offset + line.length + 1, linePos - 1));
}

export function explainerOf(text: MappedText): PipelineSource['explain'] {
  return async (site, module, cause) => {
    const info = await module?.getCompilationInfo().catch(() => undefined);
    const message = info?.messages.find(({ type }) => type === 'error');
    if (!message) return undefined;
    const origin = originOf(text, message);
    const location = origin && locate(origin);
    return new GridlaunchError(site, 'compile-failed', problemIn(message), SYNTAX_FIX, { cause, location });
  };
}
