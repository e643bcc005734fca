// Last pass of the pen: how much ink each pixel gets.
//
// The Gaussian centroid of the solution pixels around a point lies at the foot of its perpendicular to the
// curve, whatever the curve's slope. The distance to it is smooth where the pixels are a staircase. It is kept
// within half a diagonal of the distance to the nearest solution pixel, so that the pen covers each of them
// and draws nothing between two curves.

uniform usampler2D map;
uniform sampler2D occupancy;
uniform sampler2D rows;
uniform int block;
uniform int reach;
uniform float falloff;
uniform float radius;
uniform float dot_radius;
uniform float dash_period;  // 0 for a solid line.
uniform float fill;

const float HALF_DIAGONAL = 0.7071;

// Dashes are counted along x where the curve is flat, and along y where it is steep. One fades into the other
// away from 45 degrees, where many lines lie.
float dash(vec2 foot, vec2 variance) {
  vec2 on = clamp((0.3 - abs(fract(foot / dash_period) - 0.5)) * dash_period + 0.5, 0.0, 1.0);
  float flatness = variance.x / max(variance.y, 1e-3);
  return max(on.x * smoothstep(0.25, 0.45, flatness), on.y * (1.0 - smoothstep(0.45, 0.75, flatness)));
}

vec4 shade(ivec2 pixel) {
  vec2 centre = vec2(pixel) + 0.5;
  bool near = textureLod(occupancy, centre / vec2(textureSize(occupancy, 0) * block), 0.0).r > 0.0;
  int last = near ? min(reach, textureSize(map, 0).y - 1 - pixel.y) : -reach - 1;

  float weight = 1e-12;
  vec2 first_moment = vec2(0.0);
  vec2 second_moment = vec2(0.0);
  float nearest_squared = 1e6;
  int rows_hit = 0;
  int first_code = 0;
  bool rows_alike = true;
  for (int tap = max(-reach, -pixel.y); tap <= last; ++tap) {
    vec4 row = texelFetch(rows, pixel + ivec2(0, tap), 0);
    int code = int(row.w);
    if (code < 64) continue;
    float dx = float(code & 63);
    float dy = float(tap);
    float w = exp2(-falloff * dy * dy);
    weight += w * row.x;
    first_moment += w * vec2(row.y, row.x * dy);
    second_moment += w * vec2(row.z, row.x * dy * dy);
    nearest_squared = min(nearest_squared, dx * dx + dy * dy);
    if (rows_hit++ == 0) first_code = code;
    rows_alike = rows_alike && code == first_code;
  }

  vec2 to_curve = first_moment / weight;
  float nearest = sqrt(nearest_squared);
  float away = clamp(length(to_curve), nearest - HALF_DIAGONAL, nearest + HALF_DIAGONAL);
  // A point touches a block of at most 2 by 2 pixels. A curve would go on for the two that we see beyond it.
  bool is_point = rows_hit <= 2 && rows_alike && first_code < 3 * 64 && nearest <= float(reach - 2) + 0.5;
  float pen = clamp((is_point ? dot_radius : radius) + 0.5 - away, 0.0, 1.0);
  if (dash_period > 0.0 && !is_point) {
    pen *= dash(centre + to_curve, second_moment / weight - to_curve * to_curve);
  }

  uint verdict = texelFetch(map, pixel, 0).r;
  float inside = verdict == FULL || verdict == SOLUTION ? fill : 0.0;
  return vec4(mix(inside, 1.0, pen));
}
