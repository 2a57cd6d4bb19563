"""The published algorithms that turn the stream of uniforms into draws, as R uses them."""
