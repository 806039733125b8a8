// The device that features translate for: it has no optional feature, and the limits of the software drivers.
export const TARGET = [
  '--target=core',
  '--target-limits=maxStorageTexturesPerShaderStage=8,maxStorageBuffersPerShaderStage=12',
];
