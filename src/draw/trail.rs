//! A route as a line with arrows.

use super::shape::Point;

const STEPS_AN_ARROW: usize = 3;

pub struct Trail {
    pub points: Vec<Point>,
    pub arrows: Vec<[Point; 3]>,
}

impl Trail {
    /// Through the centres of those cells, which have that size. A route that comes back on itself keeps to its right,
    /// so that both ways show. A fine line has smaller arrows.
    pub fn new(stops: &[Point], cell: f32, keeps_right: bool, is_fine: bool) -> Self {
        let (lane, scale) = (if keeps_right { 0.15 * cell } else { 0.0 }, if is_fine { 0.6 * cell } else { cell });
        let (mut trail, mut heading) = (Self { points: Vec::new(), arrows: Vec::new() }, None::<Point>);
        let beside = |[x, y]: Point, [dx, dy]: Point, by: f32| [x - by * dy, y + by * dx];
        for (step, &[from, to]) in stops.array_windows().enumerate() {
            let length = (to[0] - from[0]).hypot(to[1] - from[1]);
            let way = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
            match heading.replace(way).map(|before| (before, before[0] * way[0] + before[1] * way[1])) {
                Some((_, 0.999..)) => drop(trail.points.pop()),
                // The two lanes meet in a mitre, unless the turn is too sharp for one.
                Some((before, cosine @ -0.1..)) => {
                    trail.points.pop();
                    trail.points.push(beside(from, [before[0] + way[0], before[1] + way[1]], lane / (1.0 + cosine)));
                }
                _ => trail.points.push(beside(from, way, lane)),
            }
            trail.points.push(beside(to, way, lane));
            // Half way between two cells the route is always straight. Next to an end, the end's disc would be in the way.
            if step % STEPS_AN_ARROW == 1 && step + 2 < stops.len() || stops.len() <= 3 || length > 1.5 * cell {
                let point = |ahead: f32, aside: f32| {
                    beside(
                        [0, 1].map(|axis| from[axis] + (length / 2.0 + ahead * scale) * way[axis]),
                        way,
                        lane + aside * scale,
                    )
                };
                trail.arrows.push([point(0.25, 0.0), point(-0.2, 0.25), point(-0.2, -0.25)]);
            }
        }
        trail
    }
}
