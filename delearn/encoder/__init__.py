"""What a word means, as a vector from a pretrained multilingual model."""

from delearn.encoder.kept import vectors_of
from delearn.encoder.model import DEFAULT_ENCODER, Encoder, encoder_name, open_encoder

__all__ = ["DEFAULT_ENCODER", "Encoder", "encoder_name", "open_encoder", "vectors_of"]
