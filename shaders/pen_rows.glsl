// Second pass of the pen: Gaussian sums over the solution pixels to the left and right. See pen.glsl.

uniform usampler2D map;
uniform sampler2D occupancy;
uniform int block;
uniform int reach;
uniform float falloff;

// The sums of w, w dx and w dx^2; then 64 times the count (up to 3) plus the distance of the nearest.
vec4 shade(ivec2 pixel) {
  vec2 centre = vec2(pixel) + 0.5;
  bool near = textureLod(occupancy, centre / vec2(textureSize(occupancy, 0) * block), 0.0).r > 0.0;
  int last = near ? min(reach, textureSize(map, 0).x - 1 - pixel.x) : -reach - 1;
  vec3 moments = vec3(0.0);
  int count = 0;
  int nearest = 63;
  for (int tap = max(-reach, -pixel.x); tap <= last; ++tap) {
    if (texelFetch(map, pixel + ivec2(tap, 0), 0).r != SOLUTION) continue;
    float dx = float(tap);
    moments += exp2(-falloff * dx * dx) * vec3(1.0, dx, dx * dx);
    nearest = min(nearest, abs(tap));
    ++count;
  }
  return vec4(moments, float(64 * min(count, 3) + nearest));
}
