// Cairo's side of the benchmark.
#include <cairo/cairo.h>

// Clears a square of premultiplied pixels, then fills each polygon with its own colour.
void fillWithCairo(unsigned char* pixels, int side, int polygons, int corners, const double* xy,
                   const unsigned char* rgba) {
  cairo_surface_t* surface =
      cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, side, side, 4 * side);
  cairo_t* cairo = cairo_create(surface);
  cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
  cairo_paint(cairo);
  cairo_set_operator(cairo, CAIRO_OPERATOR_OVER);
  for (int polygon = 0; polygon < polygons; ++polygon, rgba += 4) {
    for (int corner = 0; corner < corners; ++corner, xy += 2) cairo_line_to(cairo, xy[0], xy[1]);
    // Cairo's bytes run blue, green, red.
    cairo_set_source_rgba(cairo, rgba[2] / 255.0, rgba[1] / 255.0, rgba[0] / 255.0, rgba[3] / 255.0);
    cairo_fill(cairo);
  }
  cairo_destroy(cairo);
  cairo_surface_destroy(surface);
}
