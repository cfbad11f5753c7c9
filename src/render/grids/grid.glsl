// What both of the grid's shaders know of a GridPatch.
#define REGION tile.own
#define LIMITS tile.ownToo
#define PATCH int(tile.ownLast.x)
#define SOURCE int(tile.ownLast.y)
#define IS_ZONED tile.ownLast.z
#define LINES_ARE_ZONES tile.ownLast.w
// This pass reads no imagery.
#define PIXEL_RATIO tile.imagery.x

const int kTileUvAndUp = 1, kPosition = 2, kAroundPole = 3;
