float curve(float x) {
  return tanh(x);
}
