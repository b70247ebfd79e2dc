# Each stage goes on from the one before. `shares` are of its tokens.
- name: first
  tokens: 700000
  rate: 0.0008
  shares:
    generated/commerce: 19
    generated/papers: 21
    generated/messages: 10
    known/receipts: 4
    known/line-items: 3
    known/bookings: 2.5
    known/arabic-requests: 3
    known/addresses: 1.5
    known/tv-invoices: 1.5
    known/tv-invoice-lines: 2
    known/bank-requests: 2
    training/sgd: 5
    training/snips: 2
    training/xsid: 1.5
    training/bfcl: 3
    training/seal_tools: 1.5
    training/nestools: 2
    training/acebench: 1
    training/crossner: 1.5
    training/uner: 0.5
    training/redocred: 3
    training/dart: 2
    training/xquad: 1
    training/tatqa: 1
    training/wikitables: 3.5
    training/scitldr: 1
    training/poems: 0.7
