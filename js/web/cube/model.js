// The scene's data: a cube, its texture and the matrices. Matrices are lists of columns, as in GLSL.

/** The 36 vertices, as a flat list for each attribute. */
export function cubeAttributes() {
  const attributes = { position: [], normal: [], uv: [] };
  const faces = [ // Outward, rightward and upward.
    [[0, 0, 1], [1, 0, 0], [0, 1, 0]], [[0, 0, -1], [-1, 0, 0], [0, 1, 0]],
    [[1, 0, 0], [0, 0, -1], [0, 1, 0]], [[-1, 0, 0], [0, 0, 1], [0, 1, 0]],
    [[0, 1, 0], [1, 0, 0], [0, 0, -1]], [[0, -1, 0], [1, 0, 0], [0, 0, 1]],
  ];
  for (const [out, right, up] of faces) {
    for (const [x, y] of [[-1, -1], [1, -1], [1, 1], [-1, -1], [1, 1], [-1, 1]]) {
      attributes.position.push(...out.map((value, axis) => value + x * right[axis] + y * up[axis]));
      attributes.normal.push(...out);
      attributes.uv.push((1 + x) / 2, (1 - y) / 2);
    }
  }
  return attributes;
}

/** RGBA bytes of a letter T, which shows whether the picture is the right way up. */
export function letterPixels(size) {
  const isInk = (u, v) => v > 0.2 && v < 0.8 && Math.abs(u - 0.5) < (v < 0.35 ? 0.3 : 0.08);
  const pixels = new Uint8Array(size * size * 4);
  for (let i = 0; i < size * size; i++) {
    const [u, v] = [(i % size) / size, Math.floor(i / size) / size];
    const tile = (Math.floor(u * 8) + Math.floor(v * 8)) % 2 ? [150, 110, 235] : [120, 80, 210];
    pixels.set([...(isInk(u, v) ? [255, 205, 70] : tile), 255], i * 4);
  }
  return pixels;
}

/** Turns about the vertical axis, then tips the top towards the viewer. */
export function turned(angle, tip) {
  const [s, c, st, ct] = [Math.sin(angle), Math.cos(angle), Math.sin(tip), Math.cos(tip)];
  return [c, s * st, -s * ct, 0, 0, ct, st, 0, s, -c * st, c * ct, 0, 0, 0, 0, 1];
}

/** Looks down the z axis from `distance`, into Vulkan's clip space, where y points down. */
export function vulkanViewProjection(aspect, distance) {
  const [zoom, near, far] = [2.8, 1, 20];
  const depth = far / (far - near);
  return [zoom / aspect, 0, 0, 0, 0, -zoom, 0, 0, 0, 0, -depth, -1, 0, 0, (distance - near) * depth, distance];
}
