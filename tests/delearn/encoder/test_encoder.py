import json

import numpy as np
import pytest
from tokenizers import Tokenizer
from tokenizers.models import WordPiece

from delearn.corpus import Reading, cached_index
from delearn.encoder import DEFAULT_ENCODER, Encoder, open_encoder, vectors_of
from delearn.errors import InputError

TERMS = ["refuse", "fără", "sich weigern", "拒绝", "отрицать", "în loc să", "unwahrscheinlich", "a"]


@pytest.fixture(autouse=True)
def default_encoder(monkeypatch):
    monkeypatch.delenv("DELEARN_ENCODER", raising=False)


def test_vectors_are_those_of_transformers():
    transformers = pytest.importorskip("transformers")
    ours = open_encoder().encode(TERMS)
    tokenizer = transformers.AutoTokenizer.from_pretrained(DEFAULT_ENCODER)
    model = transformers.AutoModel.from_pretrained(DEFAULT_ENCODER)
    states = (model(**tokenizer(term, return_tensors="pt")).last_hidden_state for term in TERMS)
    theirs = np.array([state[0].mean(0).detach().numpy() for state in states])
    assert (np.linalg.norm(ours - theirs, axis=1) < 0.1 * np.linalg.norm(theirs, axis=1)).all()


def test_a_term_is_encoded_once_and_alike_in_any_company(tmp_path, monkeypatch):
    (tmp_path / "text.txt").write_text("They refuse any help.")
    index, encoder = cached_index(tmp_path / "text.txt", Reading("en")), open_encoder()
    first = vectors_of(index, TERMS, encoder)
    assert np.array_equal(encoder.encode(TERMS[:1]).astype(np.float16), first[:1])
    monkeypatch.delattr(Encoder, "encode")
    assert np.array_equal(vectors_of(index, TERMS[::-1], encoder), first[::-1])


def test_another_architecture_is_refused_by_name(tmp_path, monkeypatch):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "mpnet"}))
    monkeypatch.setenv("DELEARN_ENCODER", str(tmp_path))
    with pytest.raises(InputError, match="model_type is mpnet"):
        open_encoder()


def test_a_model_that_cannot_be_fetched_names_the_way_out(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setenv("DELEARN_ENCODER", "nobody/nothing")
    with pytest.raises(InputError, match=r"fetch the encoder nobody/nothing.*--method robust"):
        open_encoder()


def test_a_folder_may_hold_a_model_of_another_kind(tmp_path, monkeypatch):
    transformers = pytest.importorskip("transformers")
    transformers.set_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = transformers.XLMRobertaForMaskedLM(transformers.XLMRobertaConfig(vocab_size=20, **sizes)).eval()
    model.save_pretrained(tmp_path)
    Tokenizer(WordPiece({"[UNK]": 3, "a": 4, "##b": 5})).save(str(tmp_path / "tokenizer.json"))
    monkeypatch.setenv("DELEARN_ENCODER", str(tmp_path))
    theirs = model.roberta(model.dummy_inputs["input_ids"].new_tensor([[4, 5, 5]])).last_hidden_state.mean(1)
    assert open_encoder().encode(["abb"]) == pytest.approx(theirs.detach().numpy(), abs=0.02)
