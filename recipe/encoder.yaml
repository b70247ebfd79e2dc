# `shares` are of the tokens. No set of `known/` is among them, so the figures for learning those are fair.
tokens: 6000000
rate: 0.0015
encoder_rate: 0.000375
shares:
  generated/commerce: 34
  generated/papers: 24
  generated/messages: 14
  generated/parts: 3
  training/sgd: 4
  training/snips: 0.7
  training/xsid: 1.6
  training/bfcl: 3
  training/seal_tools: 2
  training/nestools: 2
  training/acebench: 1
  training/crossner: 2
  training/uner: 1
  training/japanese_names: 0.4
  training/klue: 0.3
  training/redocred: 3
  training/dart: 0.7
  training/xquad: 1.5
  training/tatqa: 0.7
  training/wikitables: 4
  training/poems: 0.1
