// The tasks to pick from. To add one, draw it on the page and copy what follows the `#` of its link.
// Those with `invites` are on the first screen too.

export const EXAMPLES = [
  {
    name: "A door that opens once",
    link: "v=2&size=5x8&from=0,0&to=4,7&ask=exact&steps=17&walls=EEZQFoI&sum=2238d529",
  },
  {
    name: "A length that parity forbids",
    link: "v=2&size=4x6&from=0,0&to=3,5&ask=exact&steps=11&walls=CQEg&sum=5227c1d4",
  },
  {
    name: "A garden with thin walls",
    link: "v=2&size=10x24&from=0,0&to=9,23&ask=shortest&steps=70&east=oEWIWF9mrRYOOkCSkoPSJYfcrUW6midUUQLMIBBA&south=R5gQs-DISLX0ZYIubkAS2QEhIcpWdvypT3caAAAA&walls=AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA&sum=64c0e617",
  },
  {
    name: "Where most routes go",
    invites: true,
    link: "v=2&size=7x9&from=0,0&to=6,8&ask=count&steps=20&only-steps&walls=AAAMgEEAmAA&sum=2d49df7a",
  },
  {
    name: "A tour of every cell",
    link: "v=2&size=6x8&from=0,0&to=5,7&ask=solve&steps=44&all-cells&loop&walls=AAAwDAAA&sum=6f98f874",
  },
  {
    name: "Three stops, in order",
    link: "v=2&size=6x9&from=0,0&to=5,8&ask=shortest&steps=27&in-order&via=3,1;0,6;4,4&walls=CCGUAswIQ&sum=93ff95d5",
  },
  {
    name: "Round the swamp",
    invites: true,
    link: "v=2&size=6x10&from=2,0&to=2,9&ask=cheapest&steps=0&costs=1x2,2x2,1x7,2,5x2,2,1x6,2,5x3,2,1,2,1x3,2,5x4,2,1x5,2,5x3,2,1x6,2,5x2,2,1x3&walls=AQBAAAQBAA&sum=e34835c6",
  },
  {
    name: "Coins in 17 steps",
    link: "v=2&size=6x9&from=0,0&to=5,8&ask=richest&steps=0&max-steps=17&rewards=0x3,2,0x4,5,0x12,1,0x5,3,0x5,4,0x11,9,0x2,2,0x5&walls=BCKQQwQyA&sum=d8aae1a8",
  },
  {
    name: "One-way streets",
    link: "v=2&size=7x9&from=0,0&to=6,8&ask=shortest&steps=0&features=0x2,62,0x2,118,0x11,94,0x2,118,0x2,60,0x3,118,0x9,60,62,0x2,62,0x15,60,0x5&walls=AC2QC2AD-AA&sum=c5440feb",
  },
  {
    name: "Keys and doors",
    invites: true,
    link: "v=2&size=5x11&from=0,0&to=4,10&ask=shortest&steps=0&features=0x7,98,0x7,65,0x15,66,0x3,97,0x19&walls=CEwJPCwiPA&sum=eb715949",
  },
  {
    name: "Sliding on ice",
    invites: true,
    link: "v=2&size=7x9&from=0,0&to=6,8&ask=shortest&steps=0&move-set=slide&features=0x31,42,0x28,42,0x2&walls=BCAARAgIQQA&sum=d9ebc9ee",
  },
  {
    name: "A knight's tour",
    invites: true,
    link: "v=2&size=5x6&from=0,0&to=4,5&ask=solve&steps=0&all-cells&free-goal&move-set=knight&walls=AAAAA&sum=08a05a6c",
  },
  {
    name: "Diagonal moves",
    link: "v=2&size=6x10&from=0,0&to=5,9&ask=cheapest&steps=0&move-set=octile&walls=CAJGkIYkAQ&sum=23052e77",
  },
  {
    name: "The nearest exit",
    link: "v=2&size=7x11&from=3,5&to=0,0;0,10;6,6&ask=shortest&steps=0&walls=EQqpETjkQL2EI&sum=74111a77",
  },
  {
    name: "A map of distances",
    invites: true,
    link: "v=2&size=7x12&from=4,1&to=6,11&ask=distances&steps=0&costs=1x8,2x2,1x10,2,5,2,1x9,2,5,2,1x10,2x2,1x37&walls=EAVgRAdQBQfeAA&sum=4f9f1a36",
  },
] as const;
