// Sine and cosine for arguments up to 1e6. GLSL's own are for float alone, on [-pi, pi].
//
// The period is subtracted in pieces with so few bits that their multiples are exact, whether or
// not fma is fused. `precise` stops the driver from adding the pieces up again.

#ifdef GL_ES
// Version 3.10 has no `precise`. No driver sees through a uniform, and this one is never set.
uniform uint gb_zero;
float gb_settled(float x) { return uintBitsToFloat(floatBitsToUint(x) ^ gb_zero); }

float gb_within_one_turn(float x) {
  float turns = roundEven(x * 0.15915494f);
  float rest = gb_settled(turns * -6.25f + x);
  rest = gb_settled(turns * -0.033203125f + rest);
  return turns * 1.7817820e-5f + rest;
}
#else
float gb_within_one_turn(float x) {
  precise float turns = roundEven(x * 0.15915494f);
  precise float rest = fma(turns, -6.25f, x);
  rest = fma(turns, -0.033203125f, rest);
  rest = fma(turns, 1.7817820e-5f, rest);
  return rest;
}
#endif

float gb_sin(float x) { return sin(gb_within_one_turn(x)); }
vec2 gb_sin(vec2 v) { return vec2(gb_sin(v.x), gb_sin(v.y)); }
vec4 gb_sin(vec4 v) { return vec4(gb_sin(v.xy), gb_sin(v.zw)); }
float gb_cos(float x) { return cos(gb_within_one_turn(x)); }
vec2 gb_cos(vec2 v) { return vec2(gb_cos(v.x), gb_cos(v.y)); }
vec4 gb_cos(vec4 v) { return vec4(gb_cos(v.xy), gb_cos(v.zw)); }

#ifndef GL_ES
// sin(x - quarters * pi / 2), where that angle lies within pi / 2 of zero: its Taylor series.
double gb_sine_past(double x, double quarters) {
  precise double rest = fma(quarters, GB_F64(-1.5707963267341256), x);
  rest = fma(quarters, GB_F64(-6.077100506303966e-11), rest);
  rest = fma(quarters, GB_F64(-2.0222662487959506e-21), rest);
  precise double square = rest * rest;
  precise double sum = GB_F64(1.9572941063391263e-20);
  sum = fma(sum, square, GB_F64(-8.22063524662433e-18));
  sum = fma(sum, square, GB_F64(2.8114572543455206e-15));
  sum = fma(sum, square, GB_F64(-7.647163731819816e-13));
  sum = fma(sum, square, GB_F64(1.6059043836821613e-10));
  sum = fma(sum, square, GB_F64(-2.505210838544172e-08));
  sum = fma(sum, square, GB_F64(2.7557319223985893e-06));
  sum = fma(sum, square, GB_F64(-0.0001984126984126984));
  sum = fma(sum, square, GB_F64(0.008333333333333333));
  sum = fma(sum, square, GB_F64(-0.16666666666666666));
  sum = fma(sum * square, rest, rest);
  return sum;
}

double gb_sin(double x) {
  double halves = roundEven(x * GB_F64(0.3183098861837907));
  double sine = gb_sine_past(x, GB_F64(2.0) * halves);
  return (int(halves) & 1) == 0 ? sine : -sine;
}

double gb_cos(double x) {
  double halves = roundEven(x * GB_F64(0.3183098861837907) + GB_F64(0.5));
  double sine = gb_sine_past(x, GB_F64(2.0) * halves - GB_F64(1.0));
  return (int(halves) & 1) == 0 ? sine : -sine;
}
#endif
