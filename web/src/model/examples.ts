// The tasks to pick from. To add one, draw it on the page and copy what follows the `#` of its link.

export const EXAMPLES = [
  { name: "A door that opens once", link: "v=1&size=5x8&from=0,0&to=4,7&ask=exact&steps=17&walls=EEZQFoI" },
  { name: "A length that parity forbids", link: "v=1&size=4x6&from=0,0&to=3,5&ask=exact&steps=11&walls=CQEg" },
  {
    name: "A garden with thin walls",
    link: "v=1&size=10x24&from=0,0&to=9,23&ask=shortest&steps=70&east=oEWIWF9mrRYOOkCSkoPSJYfcrUW6midUUQLMIBBA&south=R5gQs-DISLX0ZYIubkAS2QEhIcpWdvypT3caAAAA&walls=AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",
  },
  {
    name: "Where most routes go",
    link: "v=1&size=7x9&from=0,0&to=6,8&ask=count&steps=20&only-steps&walls=AAAMgEEAmAA",
  },
  {
    name: "A tour of every cell",
    link: "v=1&size=6x8&from=0,0&to=5,7&ask=solve&steps=44&all-cells&loop&walls=AAAwDAAA",
  },
  {
    name: "Three stops, in order",
    link: "v=1&size=6x9&from=0,0&to=5,8&ask=shortest&steps=27&in-order&via=3,1;0,6;4,4&walls=CCGUAswIQ",
  },
] as const;
