tellurion_module(tiles PUBLIC tellurion_geo)
