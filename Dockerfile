# The default target is the product: `docker build -t shootkeeper .`
# The target `dev-garden` is the simulated Gardener that docker-compose.yml runs beside it.

FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build

FROM node:24-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
# Without --omit=optional, Prisma's command line and TypeScript stay in as peers of its client.
RUN npm ci --ignore-scripts --omit=dev --omit=optional
RUN find node_modules -type f \( -name '*.map' -o -name '*.d.ts' -o -name '*.d.mts' -o -name '*.d.cts' \) -delete
# Prisma's query compilers for other databases, 50 MB of them.
RUN find node_modules/@prisma/client/runtime -name 'query_compiler_*' ! -name '*.postgresql.*' -delete

FROM node:24-slim AS base
ENV NODE_ENV=production HOST=0.0.0.0
WORKDIR /app
COPY --from=dependencies /app/node_modules node_modules
COPY package.json ./
COPY bin bin
COPY prisma prisma
COPY --from=build /app/dist dist
RUN ln -s /app/bin/shootkeeper.mjs /usr/local/bin/shootkeeper
ENTRYPOINT ["shootkeeper"]

FROM mambaorg/micromamba:2 AS garden-programs
RUN micromamba install --yes --name base --override-channels -c conda-forge etcd=3 kubernetes-server=1.34

FROM base AS dev-garden
COPY --from=garden-programs /opt/conda /opt/conda
COPY deploy/garden-rbac.yaml deploy/
COPY scripts/launcher scripts/launcher
ENV PATH=$PATH:/opt/conda/bin SHOOTKEEPER_DEV_DATA_DIR=/data
RUN install -d -o 1000 -g 1000 /data /data/access
USER 1000:1000
CMD ["dev", "--garden-only"]

FROM base AS shootkeeper
# A number, since Kubernetes cannot check runAsNonRoot against a name.
USER 1000:1000
EXPOSE 3000 3001
CMD ["api"]
