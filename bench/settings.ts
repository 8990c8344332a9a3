export interface Settings {
  data: string;
  documents: number;
  memoryDocuments: number;
  threads: number;
  python?: string;
  converted?: string;
}
