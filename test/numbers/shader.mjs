// The compute shader for a list of operations. Invocation i takes three u64s from buffer 0, and writes one for each
// operation to buffer 1.
import { spawnSync } from 'node:child_process';

export const WORKGROUP_SIZE = 64;
/** Each is a constant %ulong_N. The way to a remainder changes at 2^30. */
export const DIVISORS = [3n, 1000003n, 1073741789n, 4294967291n];
const OP_SELECT = (6 << 16) | 169;
const OP_FMA = (6 << 16) | 4427;

// From a result %r to its bits %bits.
const TO_BITS = {
  ulong: '%bits = OpCopyObject %ulong %r',
  double: '%bits = OpBitcast %ulong %r',
  float: '%word = OpBitcast %uint %r\n%bits = OpUConvert %ulong %word',
  half: '%word = OpBitcast %ushort %r\n%bits = OpUConvert %ulong %word',
  bool: '%word = OpSelect %uint %r %uint_1 %uint_0\n%bits = OpUConvert %ulong %word',
};

const loadOperand = (name, index) => `
  %${name}_index = OpIAdd %uint %first_operand %uint_${index}
  %${name}_pointer = OpAccessChain %ulong_pointer %operands %uint_0 %${name}_index
  %u${name} = OpLoad %ulong %${name}_pointer
  %${name} = OpBitcast %double %u${name}
  %${name}_word = OpUConvert %uint %u${name}
  %f${name} = OpBitcast %float %${name}_word
  %${name}_short = OpUConvert %ushort %u${name}
  %h${name} = OpBitcast %half %${name}_short`;

// Gives each operation its own ids.
const numbered = (text, index) => text.replace(/%(r|bits|word|pair|part|low|count|at|to)\b/g, `%$1_${index}`);

/** @param {import('./operations.mjs').Operation[]} operations */
function assemblyOf(operations) {
  const numbers = new Set([0, 1, 2, 3, 12, operations.length, ...operations.keys()]);
  const store = (index) => `
    %at = OpIAdd %uint %first_result %uint_${index}
    %to = OpAccessChain %ulong_pointer %results %uint_0 %at
    OpStore %to %bits`;
  return `
    ${['Shader', 'Float64', 'Float16', 'Int64', 'Int16'].map((name) => `OpCapability ${name}`).join('\n')}
    %glsl = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" %id
    OpExecutionMode %main LocalSize ${WORKGROUP_SIZE} 1 1
    OpDecorate %id BuiltIn GlobalInvocationId
    OpDecorate %ulongs ArrayStride 8
    OpMemberDecorate %block 0 Offset 0
    OpDecorate %block Block
    OpDecorate %operands DescriptorSet 0
    OpDecorate %operands Binding 0
    OpDecorate %operands NonWritable
    OpDecorate %results DescriptorSet 0
    OpDecorate %results Binding 1
    ${operations.map(({ decorations = '' }, index) => numbered(decorations, index)).join('\n')}
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %bool = OpTypeBool
    %ushort = OpTypeInt 16 0
    %int = OpTypeInt 32 1
    %uint = OpTypeInt 32 0
    %ulong = OpTypeInt 64 0
    %half = OpTypeFloat 16
    %float = OpTypeFloat 32
    %double = OpTypeFloat 64
    %uint3 = OpTypeVector %uint 3
    %two_ulongs = OpTypeStruct %ulong %ulong
    %two_doubles = OpTypeStruct %double %double
    %double_and_int = OpTypeStruct %double %int
    %ulongs = OpTypeRuntimeArray %ulong
    %block = OpTypeStruct %ulongs
    %block_pointer = OpTypePointer StorageBuffer %block
    %ulong_pointer = OpTypePointer StorageBuffer %ulong
    %id_pointer = OpTypePointer Input %uint3
    ${[...numbers].map((number) => `%uint_${number} = OpConstant %uint ${number}`).join('\n')}
    %ulong_63 = OpConstant %ulong 63
    ${DIVISORS.map((divisor) => `%ulong_${divisor} = OpConstant %ulong ${divisor}`).join('\n')}
    %id = OpVariable %id_pointer Input
    %operands = OpVariable %block_pointer StorageBuffer
    %results = OpVariable %block_pointer StorageBuffer
    %main = OpFunction %void None %signature
    %entry = OpLabel
    %ids = OpLoad %uint3 %id
    %i = OpCompositeExtract %uint %ids 0
    %first_operand = OpIMul %uint %i %uint_3
    %first_result = OpIMul %uint %i %uint_${operations.length}
    ${['a', 'b', 'c'].map(loadOperand).join('')}
    ${operations.map(({ code, result }, index) => numbered(`${code}\n${TO_BITS[result]}${store(index)}`, index)).join('\n')}
    OpReturn
    OpFunctionEnd`;
}

/**
 * @param {import('./operations.mjs').Operation[]} operations
 * @returns {Buffer} SPIR-V.
 */
export function shaderOf(operations) {
  const input = assemblyOf(operations);
  const { status, stdout, stderr, error } = spawnSync('spirv-as', ['--target-env', 'vulkan1.1', '-o', '-', '-'], { input });
  if (status !== 0) throw new Error(`spirv-as: ${error ?? stderr}`);
  if (!operations.some(({ isFused }) => isFused)) return stdout;
  for (let at = 20; at < stdout.length; at += 4 * stdout.readUInt16LE(at + 2)) {
    if (stdout.readUInt32LE(at) === OP_SELECT) stdout.writeUInt32LE(OP_FMA, at);
  }
  return stdout;
}
