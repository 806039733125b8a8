// The shaders that run beside the one under test, as WGSL or as SPIR-V assembly.
//
// A varying is {location, component, components, texel, interpolation, sampling}. In a partner's buffer, each vertex or
// pixel has a row of `row` vectors: the position, then one for each location.

const WGSL_SCALARS = { float: 'f32', sint: 'i32', uint: 'u32' };
const wgslType = ({ texel, components }) =>
  components > 1 ? `vec${components}<${WGSL_SCALARS[texel]}>` : WGSL_SCALARS[texel];
const lanesOf = ({ component, components }) => Array.from({ length: components }, (_, lane) => component + lane);

function wgslVaryings(varyings) {
  const members = varyings.map((varying, index) => {
    const { location, interpolation, sampling } = varying;
    const how = interpolation === 'flat' ? 'flat' : `${interpolation}, ${sampling}`;
    return `@location(${location}) @interpolate(${how}) v${index}: ${wgslType(varying)},`;
  });
  return `struct Varyings { @builtin(position) position: vec4f, ${members.join('\n')} }`;
}

const wgsl = {
  feeder: (varyings, { binding, row }) => `${wgslVaryings(varyings)}
    @group(0) @binding(${binding}) var<storage> data: array<vec4u>;
    @vertex fn main(@builtin(vertex_index) vertex: u32) -> Varyings {
      let start = vertex * ${row};
      return Varyings(bitcast<vec4f>(data[start]), ${varyings.map(
        (varying) =>
          `bitcast<${wgslType(varying)}>(data[start + ${varying.location + 1}].${'xyzw'.slice(0, varying.components)})`,
      )});
    }`,

  recorder: (varyings, { binding, row, width }) => `${wgslVaryings(varyings)}
    @group(0) @binding(${binding}) var<storage, read_write> data: array<vec4u>;
    @fragment fn main(in: Varyings) -> @location(0) vec4f {
      let start = (u32(in.position.y) * ${width} + u32(in.position.x)) * ${row};
      data[start] = bitcast<vec4u>(in.position);
      ${varyings
        .flatMap((varying, index) =>
          lanesOf(varying).map(
            (lane) =>
              `data[start + ${varying.location + 1}][${lane}] = bitcast<u32>(in.v${index}${varying.components > 1 ? `[${lane}]` : ''});`,
          ),
        )
        .join('\n')}
      return vec4f();
    }`,

  painter: (texel) => `
    @fragment fn main(@builtin(position) position: vec4f, @builtin(sample_index) sample: u32) ->
        ${texel === 'depth' ? '@builtin(frag_depth) f32' : `@location(0) vec4<${WGSL_SCALARS[texel]}>`} {
      let n = (vec4u(u32(position.x) * 7 + u32(position.y) * 13 + sample * 29) + vec4u(0, 3, 17, 40)) % 64;
      return ${{ depth: 'f32(n.x) * 0.015625', float: 'vec4f(n) * 0.015625', sint: 'vec4i(n)', uint: 'n' }[texel]};
    }`,
};

const spirvType = ({ texel, components }) => `%${texel}${components > 1 ? components : ''}`;
const SPIRV_QUALIFIERS = { flat: 'Flat', linear: 'NoPerspective', centroid: 'Centroid', sample: 'Sample' };

// A module whose `variables` are {name, storage, type, decorations}. In `body`, %cN is the unsigned constant N.
function spirvModule(model, variables, binding, body, modes = []) {
  const constants = new Set(body.match(/%c\d+/g));
  return `OpCapability Shader
    OpCapability SampleRateShading
    OpMemoryModel Logical GLSL450
    OpEntryPoint ${model} %main "main" ${variables.map(({ name }) => name).join(' ')}
    ${(model === 'Fragment' ? ['OriginUpperLeft', ...modes] : []).map((mode) => `OpExecutionMode %main ${mode}`).join('\n')}
    ${variables.flatMap(({ name, decorations }) => decorations.map((text) => `OpDecorate ${name} ${text}`)).join('\n')}
    OpDecorate %words ArrayStride 4
    OpDecorate %Data Block
    OpMemberDecorate %Data 0 Offset 0
    OpDecorate %data DescriptorSet 0
    OpDecorate %data Binding ${binding}
    %void = OpTypeVoid
    %Main = OpTypeFunction %void
    %float = OpTypeFloat 32
    %sint = OpTypeInt 32 1
    %uint = OpTypeInt 32 0
    ${['float', 'sint', 'uint'].flatMap((scalar) => [2, 3, 4].map((n) => `%${scalar}${n} = OpTypeVector %${scalar} ${n}`)).join('\n')}
    ${[...constants].map((name) => `${name} = OpConstant %uint ${name.slice(2)}`).join('\n')}
    %step = OpConstant %float 0.015625
    %words = OpTypeRuntimeArray %uint
    %Data = OpTypeStruct %words
    %DataPointer = OpTypePointer StorageBuffer %Data
    %WordPointer = OpTypePointer StorageBuffer %uint
    %data = OpVariable %DataPointer StorageBuffer
    ${variables
      .map(
        ({ name, storage, type }) => `${name}_type = OpTypePointer ${storage} ${type}
    ${name} = OpVariable ${name}_type ${storage}`,
      )
      .join('\n')}
    %main = OpFunction %void None %Main
    %entry = OpLabel
    ${body}
    OpReturn
    OpFunctionEnd`;
}

// The position and the varyings, each with the place of its lanes in a row.
function spirvVaryings(varyings, storage, positionBuiltin) {
  const position = { location: -1, component: 0, components: 4, texel: 'float' };
  return [position, ...varyings].map((varying, index) => {
    const { location, component, interpolation, sampling, texel } = varying;
    const qualifiers = [interpolation, sampling].flatMap((name) => SPIRV_QUALIFIERS[name] ?? []);
    const decorations =
      index === 0 ? [`BuiltIn ${positionBuiltin}`] : [`Location ${location}`, `Component ${component}`, ...qualifiers];
    const words = lanesOf(varying).map((lane) => (location + 1) * 4 + lane);
    return { name: `%v${index}`, storage, type: spirvType(varying), decorations, texel, words };
  });
}

const wordPointer = (word) => `%i${word} = OpIAdd %uint %start %c${word}
  %p${word} = OpAccessChain %WordPointer %data %c0 %i${word}`;
const reinterpret = (from, to) => (from === to ? 'OpCopyObject' : 'OpBitcast');
const PIXEL = `%position = OpLoad %float4 %v0
  %pixel = OpConvertFToU %uint4 %position
  %x = OpCompositeExtract %uint %pixel 0
  %y = OpCompositeExtract %uint %pixel 1`;

const spirv = {
  feeder(varyings, { binding, row }) {
    const outputs = spirvVaryings(varyings, 'Output', 'Position');
    const stores = outputs.map(
      ({ name, type, texel, words }) => `${words
        .map(
          (word) => `${wordPointer(word)}
      %w${word} = OpLoad %uint %p${word}
      %l${word} = ${reinterpret('uint', texel)} %${texel} %w${word}`,
        )
        .join('\n')}
      ${name}_value = ${words.length > 1 ? 'OpCompositeConstruct' : 'OpCopyObject'} ${type} ${words.map((word) => `%l${word}`).join(' ')}
      OpStore ${name} ${name}_value`,
    );
    const index = { name: '%index', storage: 'Input', type: '%uint', decorations: ['BuiltIn VertexIndex'] };
    return spirvModule(
      'Vertex',
      [index, ...outputs],
      binding,
      `%vertex = OpLoad %uint %index
      %start = OpIMul %uint %vertex %c${row * 4}
      ${stores.join('\n')}`,
    );
  },

  recorder(varyings, { binding, row, width }) {
    const inputs = spirvVaryings(varyings, 'Input', 'FragCoord');
    const stores = inputs.map(
      ({ name, type, texel, words }) => `${name}_value = OpLoad ${type} ${name}
      ${words
        .map(
          (word, lane) => `${wordPointer(word)}
      %l${word} = ${words.length > 1 ? `OpCompositeExtract %${texel} ${name}_value ${lane}` : `OpCopyObject ${type} ${name}_value`}
      %w${word} = ${reinterpret(texel, 'uint')} %uint %l${word}
      OpStore %p${word} %w${word}`,
        )
        .join('\n')}`,
    );
    return spirvModule(
      'Fragment',
      inputs,
      binding,
      `${PIXEL}
      %line = OpIMul %uint %y %c${width}
      %place = OpIAdd %uint %line %x
      %start = OpIMul %uint %place %c${row * 4}
      ${stores.join('\n')}`,
    );
  },

  painter(texel) {
    const isDepth = texel === 'depth';
    const sample = { name: '%sample', storage: 'Input', type: '%uint', decorations: ['BuiltIn SampleId', 'Flat'] };
    const type = isDepth ? '%float' : `%${texel}4`;
    const output = {
      name: '%out',
      storage: 'Output',
      type,
      decorations: [isDepth ? 'BuiltIn FragDepth' : 'Location 0'],
    };
    const result = {
      depth: 'OpCompositeExtract %float %scaled 0',
      float: 'OpCopyObject %float4 %scaled',
      sint: 'OpBitcast %sint4 %n',
      uint: 'OpCopyObject %uint4 %n',
    }[texel];
    return spirvModule(
      'Fragment',
      [...spirvVaryings([], 'Input', 'FragCoord'), sample, output],
      0,
      `${PIXEL}
      %s = OpLoad %uint %sample
      %x7 = OpIMul %uint %x %c7
      %y13 = OpIMul %uint %y %c13
      %s29 = OpIMul %uint %s %c29
      %xy = OpIAdd %uint %x7 %y13
      %sum = OpIAdd %uint %xy %s29
      %sums = OpCompositeConstruct %uint4 %sum %sum %sum %sum
      %shifts = OpCompositeConstruct %uint4 %c0 %c3 %c17 %c40
      %shifted = OpIAdd %uint4 %sums %shifts
      %period = OpCompositeConstruct %uint4 %c64 %c64 %c64 %c64
      %n = OpUMod %uint4 %shifted %period
      %real = OpConvertUToF %float4 %n
      %scaled = OpVectorTimesScalar %float4 %real %step
      %result = ${result}
      OpStore %out %result`,
      isDepth ? ['DepthReplacing'] : [],
    );
  },
};

/**
 * feeder: a vertex shader that gives each varying its value from the buffer.
 * recorder: a fragment shader that writes what it receives to the buffer.
 * painter: a fragment shader that gives each sample of a multisampled texture its own value.
 */
export const PARTNERS = { wgsl, spirv };
