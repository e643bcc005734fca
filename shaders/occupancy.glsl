// First pass of the pen: whether each block of the map holds a solution pixel. The later passes sample this
// bilinearly, which sees at least half a block in every direction, and skip the pixels that are far from any.

uniform usampler2D map;
uniform int block;

vec4 shade(ivec2 place) {
  ivec2 first = place * block;
  ivec2 end = min(first + block, textureSize(map, 0));
  float occupied = 0.0;
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      if (texelFetch(map, ivec2(x, y), 0).r == SOLUTION) occupied = 1.0;
    }
  }
  return vec4(occupied);
}
