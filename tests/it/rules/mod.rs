mod award;
mod how;
mod one_ring;
