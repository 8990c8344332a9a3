// Runs in the report's page: draws each canvas from the chart that it carries, in the page's colours.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  ScatterController,
  Tooltip,
  type ChartConfiguration,
} from "chart.js";

// The DOM's own types would be global, and so would hide mistakes in the code that runs on Node.
declare const document: { body: object; querySelectorAll(selector: string): Iterable<{ dataset: { chart: string } }> };
declare function getComputedStyle(element: object): { color: string; fontFamily: string };
declare function matchMedia(query: string): EventTarget;
declare const MutationObserver: new (callback: () => void) => { observe(target: object, options: object): void };

Chart.register(BarController, BarElement, LineController, LineElement, ScatterController, PointElement);
Chart.register(CategoryScale, LinearScale, Legend, Tooltip);

function draw(): void {
  for (const chart of Object.values(Chart.instances)) chart.destroy();
  const { color, fontFamily } = getComputedStyle(document.body);
  Chart.defaults.set({
    color,
    borderColor: "#8883",
    animation: false,
    maintainAspectRatio: false,
    font: { family: fontFamily },
  });
  Chart.defaults.plugins.legend.labels.boxWidth = 14;
  for (const canvas of document.querySelectorAll("canvas")) {
    new Chart(canvas, JSON.parse(canvas.dataset.chart) as ChartConfiguration);
  }
}

draw();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
// VS Code names its theme in the body's attributes.
new MutationObserver(draw).observe(document.body, { attributes: true });
